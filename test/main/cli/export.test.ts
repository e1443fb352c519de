import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { pngOf, square } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const puff = square({
  main: { loop: false, startLifetime: 0.1, startColor: [1, 1, 1, 0.5] },
  material: { texture: 'art/white.png' },
});
/** More than one draw has textures for. */
const sprites = [...Array(16).keys()];
const at = folderWith({
  'puff.vfx': JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [puff] }),
  'art/white.png': whitePng,
  'many.vfx': JSON.stringify({
    format: 'kunai-vfx',
    version: 1,
    systems: sprites.map((i) =>
      square({
        main: { loop: false, startLifetime: 0.2 },
        material: { texture: `art/${i}.png` },
        renderer: { sortingOrder: i },
      }),
    ),
  }),
  ...Object.fromEntries(sprites.map((i) => [`art/${i}.png`, pngOf(16, 16, () => [10 * i, 0, 255, 128])])),
  'old.prefab': '%YAML 1.1\n',
  'lost.vfx': effectText('Lost', 'gone.png'),
  'cut.vfxb': 'PK\x03\x04',
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at(), encoding: 'utf8' });

it('writes a bundle that the other commands open, and overwrites only if forced', () => {
  expect(kunai('export puff.vfx --to bundle --out game').stdout).toMatch(/^Wrote game.puff\.vfxb: .* and 1 file\./);
  const simulate = (file: string) => JSON.parse(kunai(`simulate ${file} --time 0.05 --json`).stdout);
  expect(simulate('game/puff.vfxb')).toEqual(simulate('puff.vfx'));
  expect(kunai('export game/puff.vfxb --to unity --out unity').status).toBe(0);
  expect(readFileSync(at('unity/puff-files/white.png'))).toEqual(whitePng);

  writeFileSync(at('mine.vfxb'), 'mine');
  expect(kunai('export puff.vfx --to bundle --out mine.vfxb').stderr).toContain('--force');
  expect(readFileSync(at('mine.vfxb'), 'utf8')).toBe('mine');
  expect(kunai('export puff.vfx --to bundle --out mine.vfxb --force').status).toBe(0);
  expect(readFileSync(at('mine.vfxb'))).toEqual(readFileSync(at('game/puff.vfxb')));
});

it('packs related sprites, which then take one draw call and give the same particles', () => {
  expect(kunai('export many.vfx --to bundle --out packed.vfxb').stdout).toContain('16 sprites share an atlas');
  const { files } = JSON.parse(kunai('check many.vfx packed.vfxb --json').stdout);
  expect(files).toMatchObject([{ cost: { drawCalls: 2 } }, { cost: { drawCalls: 1 } }]);
  const simulate = (file: string) => JSON.parse(kunai(`simulate ${file} --time 0.05 --json`).stdout);
  expect(simulate('packed.vfxb')).toMatchObject(simulate('many.vfx'));
}, 120_000);

it('bakes a sheet with no options, and its atlas finds every frame', () => {
  expect(kunai('export puff.vfx --to sheet --out sheet/a.png')).toMatchObject({ status: 0, stderr: '' });
  const { frames, animations, meta } = JSON.parse(readFileSync(at('sheet/a.json'), 'utf8'));
  const png = PNG.sync.read(readFileSync(at(`sheet/${meta.image}`)));
  expect(meta).toMatchObject({ size: { w: png.width, h: png.height }, columns: 2, rows: 2, fps: 30, loop: false });
  expect(animations).toEqual({ a: ['a_000.png', 'a_001.png', 'a_002.png'] });
  for (const name of animations.a) {
    const { x, y, w, h } = frames[name].frame;
    const texel = (dx: number, dy: number) => [
      ...png.data.subarray(4 * ((y + dy) * png.width + x + dx)).subarray(0, 4),
    ];
    expectClose(texel(w / 2, h / 2), [255, 255, 255, 128], 1);
    expect([texel(0, h / 2)[3], texel(w - 1, h / 2)[3], texel(w / 2, 0)[3], texel(w / 2, h - 1)[3]]).toEqual([
      0, 0, 0, 0,
    ]);
  }
});

it('bakes a sequence', () => {
  kunai('export puff.vfx --to sheet --sequence --size 16x8 --frames 2 --duration 0,1 --api webgl2 --out frames');
  expect(readdirSync(at('frames'))).toEqual(['puff.json', 'puff_000.png', 'puff_001.png']);
  expect(PNG.sync.read(readFileSync(at('frames/puff_001.png')))).toMatchObject({ width: 16, height: 8 });
  expect(JSON.parse(readFileSync(at('frames/puff.json'), 'utf8')).frames['puff_001.png'].duration).toBe(50);
});

it.each([
  ['lost.vfx --to bundle --out x', 'gone.png: cannot be read: there is no such file'],
  ['cut.vfxb --to unity --out x', 'cut.vfxb: cannot be opened as a bundle: it is damaged or cut short.'],
  ['puff.vfx --to bundle --out puff.vfx --force', 'End it in .vfxb'],
  ['puff.vfx --to sheet --size 8 --out art/white.png --force', 'the effect itself uses that file'],
  ['puff.vfx --to sheet --out x.jpg', 'End it in .png'],
  ['puff.vfx --to bundle --out puff.vfx/x.vfxb', 'a file is in the way'],
  ['old.prefab --to bundle --out x', 'Import it first'],
  ['puff.vfx --to bundle --out x --fps 10', '--fps goes with --to sheet'],
  ['puff.vfx --to sheet --out x --size 2048 --frames 17', 'more than the limit of 16'],
  ['puff.vfx --to sheet --out x --fps 1 --frames 1 --duration 1', 'Give two of'],
])('refuses %s', (words, message) => {
  expect(kunai(`export ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(at())).not.toContain('x');
});
