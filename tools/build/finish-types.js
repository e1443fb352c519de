// Under `"moduleResolution": "nodenext"`, an import has to name its file in full, which tsc's declarations do not.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const folder = 'dist/types';
const relativeImport = /(?<=(?:from |import\()['"])\.[^'"]*(?<!\.js)(?=['"])/g;

for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const path = join(folder, name);
  const inFull = (target) =>
    existsSync(join(dirname(path), `${target}.d.ts`)) ? `${target}.js` : `${target}/index.js`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(relativeImport, inFull));
}
