/** Each look of the stage against a game that has the built package, and runs the lines of docs/preview.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serializeEffect } from '../../modules/format/write';
import { distFolder, projectFolder } from '../support/environment';
import { useGamePictures } from '../support/game-pictures';
import type { LookGame } from '../support/look-page/look-page';
import { type Picture, usePictures } from '../support/pictures';
import { burstOf, effectOf } from '../support/simulation';

const page = readFileSync(join(projectFolder, 'docs/preview.md'), 'utf8');
const blocks = Array.from(page.matchAll(/```ts\r?\n([^]*?)```/g), ([, block]) => block);
const importLines = /^import .*$/gm;

/** Each block becomes a function of the game's scene, camera and renderer, which gives any composer that it makes. */
function moduleOf(id: string): string {
  const block = blocks[Number(id.split('/')[1])];
  if (!block) {
    const imports = blocks.map((_, i) => `import block${i} from 'virtual:manual/${i}';`);
    return `${imports.join('')} export default [${blocks.map((_, i) => `block${i}`)}];`;
  }
  return `${block.match(importLines)!.join('\n')}
    export default async ({ scene, camera, renderer }) => {
      ${block.replace(importLines, '')}
      return typeof composer === 'undefined' ? undefined : composer;
    };`;
}

const { exports } = JSON.parse(readFileSync(join(projectFolder, 'package.json'), 'utf8'));
const inEditor = usePictures();
const inGame = useGamePictures<LookGame>('look-page', {
  plugins: [
    {
      name: 'manual',
      enforce: 'pre',
      resolveId(id) {
        if (id.startsWith('virtual:manual')) return `\0${id}`;
        if (id.startsWith('kunai-vfx')) return join(distFolder, '..', exports[id.replace('kunai-vfx', '.')].default);
      },
      load: (id) => (id.startsWith('\0virtual:manual') ? moduleOf(id) : undefined),
    },
  ],
});

const cloud = (x: number, main: object, material: object) => ({
  transform: { position: [x, 0, 0] },
  main: { startSpeed: 0, startSize: 1.5, ...main },
  emission: burstOf(8),
  shape: { shapeType: 'sphere', radius: 0.4 },
  material,
});
const fire = cloud(-1.5, { startColor: [1, 0.5, 0, 1] }, { blend: 'additive', intensity: 1 });
const smoke = (lit: boolean) => ({ ...cloud(1.5, { startColor: [0.5, 0.5, 0.5, 0.7] }, { lit }), name: 'Smoke' });

const cases = {
  studio: { systems: [fire, smoke(false)], babylon: [0], three: [1], background: [0, 0, 0] as const },
  daylight: { systems: [fire, smoke(true)], babylon: [0, 2], three: [1, 3], background: undefined },
  noHDR: { systems: [fire, smoke(true)], babylon: [], three: [], background: undefined },
};
type Look = keyof typeof cases;

const shot = { size: [128, 96], raw: false, time: 0.1 } as const;
const pictures = new Map<string, Promise<Picture>>();

function editorPicture(look: Look, api: 'webgl2' | 'webgpu' = 'webgl2') {
  const { systems, background } = cases[look];
  if (!pictures.has(look + api))
    pictures.set(look + api, inEditor(systems, { ...shot, api, background, view: { look, ground: false } }));
  return pictures.get(look + api)!;
}

describe.each(Object.keys(cases) as Look[])('the %s look', (look) => {
  const { systems, background } = cases[look];

  it.each([
    ['babylon', 'webgl2'],
    ['babylon', 'webgpu'],
    ['three', 'webgl2'],
  ] as const)('is the picture of a game in %s on %s', async (engine, api) => {
    const text = serializeEffect(effectOf(systems));
    const game = await inGame(systems, { ...shot, api, background, engine, text, lines: cases[look][engine] });
    const difference = game.largestDifference(await editorPicture(look, api));
    expect(difference).toBeLessThanOrEqual(2);
  });
});

it('turns fire yellow only with no HDR, and spreads its glow only with it', async () => {
  const [studio, plain] = [await editorPicture('studio'), await editorPicture('noHDR')];
  const [middle, beside] = [
    [46, 48],
    [46, 74],
  ] as const;
  expect(plain.at(...middle)).toEqual([255, 255, 77]);
  expect(studio.at(...middle)[1]).toBeLessThan(210);
  expect(studio.at(...beside)[0]).toBeGreaterThan(20);
  expect(plain.at(...beside)).toEqual(plain.at(127, 0));
});
