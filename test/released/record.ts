/** Run at a release, on its new folder of files: `node tools/run.js test/released/record.ts test/released/2`. */
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statesOf } from './states';

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => /\.vfxb?$/.test(String(name))) as string[];
const lines = [];
for (const file of files.sort()) {
  const isHuge = /galaxy|downpour/.test(file);
  for (const time of isHuge ? [0.05] : [0.15, 0.8, 2.7]) {
    const systems = await statesOf(join(folder, file), time);
    lines.push(JSON.stringify({ file: file.replaceAll('\\', '/'), time, systems }));
  }
}
writeFileSync(join(folder, 'states.jsonl'), `${lines.join('\n')}\n`);
