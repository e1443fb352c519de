/** Draws the pictures of docs/materials.md. Names after the command choose some of them. */
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { formatName, formatVersion } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { Capturer } from '../../main/server/capture/capturer';
import { type Panel, pictures } from './material-scenes';
import { textures } from './textures';

const output = 'docs/images/materials';
const side = 200;
const gap = 4;

async function drawPanel(capturer: Capturer, folder: string, { systems, ...job }: Panel): Promise<PNG> {
  const named = systems.map((system, i) => ({ name: `System ${i}`, ...system }));
  const effect = parseEffect(JSON.stringify({ format: formatName, version: formatVersion, systems: named }), 'picture');
  const view = { time: 1, size: [side, side], camera: [0, 1.6, -4], target: [0, 1, 0], fov: 40 } as const;
  const { png, warnings } = await capturer.capture({ ...view, effect, ...job }, join(folder, 'picture.vfx'));
  if (warnings.length > 0) throw new Error(warnings.join('\n'));
  return PNG.sync.read(png);
}

function sideBySide(panels: PNG[]): Buffer {
  const strip = new PNG({ width: panels.length * (side + gap) - gap, height: side });
  panels.forEach((panel, i) => PNG.bitblt(panel, strip, 0, 0, side, side, i * (side + gap), 0));
  return PNG.sync.write(strip, { colorType: 2, deflateStrategy: 0 });
}

/** With no names, all of them. */
async function drawPictures(names: string[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'kunai-pictures-'));
  const capturer = await Capturer.start(resolve(process.env.KUNAI_DIST ?? 'dist'));
  try {
    await mkdir(output, { recursive: true });
    for (const [name, bytes] of Object.entries(textures)) await writeFile(join(folder, name), bytes);
    for (const [name, panels] of Object.entries(pictures)) {
      if (names.length > 0 && !names.includes(name)) continue;
      const drawn: PNG[] = [];
      for (const panel of panels) drawn.push(await drawPanel(capturer, folder, panel));
      await writeFile(join(output, `${name}.png`), sideBySide(drawn));
    }
  } finally {
    await capturer.close();
    await rm(folder, { recursive: true });
  }
}

await drawPictures(process.argv.slice(2));
