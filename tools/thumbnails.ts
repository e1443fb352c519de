/** Writes `assets/presets/thumbnails/`: for every preset, or for those named on the command line. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { decode, encode } from 'fast-png';
import { Capturer } from '../main/server/capture/capturer';
import { loadEffectFile } from '../main/cli/commands/play';
import { loadSetup } from '../main/cli/commands/setup-options';
import { shots } from './thumbnail-shots';

const folder = resolve('assets/presets');
const [width, height] = [320, 240];

/** Frames are drawn at twice the size, where thin sparks and drops do not break up. */
function halved(png: Uint8Array): Uint8Array {
  const { data, channels } = decode(png);
  const row = 2 * width * channels;
  const small = Uint8Array.from({ length: width * height * 3 }, (_, i) => {
    const pixel = Math.floor(i / 3);
    const at = 2 * Math.floor(pixel / width) * row + 2 * (pixel % width) * channels + (i % 3);
    return Math.round((data[at] + data[at + channels] + data[at + row] + data[at + row + channels]) / 4);
  });
  return encode({ width, height, channels: 3, data: small }, { zlib: { level: 9 } });
}

const all = readdirSync(folder)
  .filter((file) => file.endsWith('.vfx'))
  .map((file) => basename(file, '.vfx'));

mkdirSync(resolve(folder, 'thumbnails'), { recursive: true });
const capturer = await Capturer.start(resolve(process.env.KUNAI_DIST ?? 'dist'));
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
    const [path, shot] = [resolve(folder, `${name}.vfx`), shots[name]];
    if (!shot) throw new Error(`The preset "${name}" has no row in thumbnail-shots.ts.`);
    const effect = await loadEffectFile(path, shot);
    const { setup } = await loadSetup(path, { setup: true }, [resolve('assets')]);
    const job = { ...shot, effect, setup, size: [2 * width, 2 * height], backend: 'cpu', api: 'webgl2' } as const;
    const { png, warnings } = await capturer.capture(job, path);
    if (warnings.length > 0) throw new Error(`${path}: ${warnings.join(' ')}`);
    writeFileSync(resolve(folder, 'thumbnails', `${name}.png`), halved(png));
    console.log(name);
  }
} finally {
  await capturer.close();
}
