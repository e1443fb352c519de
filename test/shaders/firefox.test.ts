/** The shaders and kernels through a second compiler for each API. The cases come from the declared fields. */
import { describe, expect, it } from 'vitest';
import type { CaptureJob } from '../../modules/protocol/capture-job';
import { viewFields } from '../../modules/protocol/view-settings';
import { dissolveFields } from '../../modules/stack/mesh-dissolve';
import { stack, stackEntries } from '../../modules/stack/stack';
import { folderWith } from '../support/effect-files';
import { casesOf } from '../support/field-cases';
import { hasFirefox, openFirefox } from '../support/firefox';
import { triangleGltf } from '../support/models';
import { type Picture, pngOf, specks, square, usePictures } from '../support/pictures';
import { burstOf, effectOf } from '../support/simulation';

const image = 'waves.png';
const wave = (phase: number) => Math.round(170 + 80 * Math.sin(phase / 5.1));
const at = folderWith({
  [image]: pngOf(32, 32, (x, y) => [wave(x), wave(y), wave(x + y), 230]),
  'plate.gltf': triangleGltf({ materials: [{}] }).text,
});

/** Each case has a cell of 2 m, which is 32 pixels, in rows of 4. */
const cell = 32;
const view = { time: 0.5, size: [4 * cell, 4 * cell], camera: [2, 5, -20], fov: 22 } as const;
const inCells = (cases: object[], scale = [1, 1, 1]) =>
  cases.map((own, i) => ({ transform: { position: [2 * (i % 4) - 3, 3 - 2 * Math.floor(i / 4), 0], scale }, ...own }));

const moving = { startSize: 1.5, startSpeed: 0.2, startLifetime: 2, startColor: [1, 0.8, 0.6, 0.9] };
const rising = { main: moving, emission: burstOf(2), shape: { shapeType: 'circle', radius: 0.1 } };
const sheet = { textureSheetAnimation: { numTilesX: 2, numTilesY: 2 } };
/** Where a frame of a sheet repeats, Mesa smears the pixels at the seam across other frames, whatever level the shader asks for. */
const sheetFor = ({ wrap }: { wrap?: unknown }) => (wrap === 'repeat' ? {} : sheet);
/** For soft particles to meet, and distortion to bend. */
const wall = { transform: { position: [0, 0, 0.8], scale: [8, 8, 1] } };
const materials = casesOf(stack.material.fields, image);

const scenes: Record<string, { systems: object[]; meshes?: object[]; job?: Partial<CaptureJob> }> = {
  'render modes': {
    systems: inCells(
      casesOf(stack.renderer.fields).map((renderer) => ({ ...rising, renderer, material: { texture: image } })),
    ),
  },
  materials: {
    systems: inCells([
      ...materials.map((material) => ({ ...rising, ...sheetFor(material), material: { texture: image, ...material } })),
      { ...rising, lights: { ratio: 1, maxLights: 1 } },
    ]),
    meshes: [wall],
    job: { fogRange: [10, 60] },
  },
  trails: {
    systems: inCells(
      casesOf(stack.trails.fields).map((trails, i) => ({
        main: { ...moving, startSize: 0.8, startSpeed: 2 },
        emission: { rateOverTime: 10 },
        shape: { shapeType: 'circle', radius: 0.1 },
        renderer: { renderMode: 'none' },
        trails,
        trailMaterial: { texture: image, ...(i === 0 && { dissolve: { amount: 0.4, noiseScale: 1 }, lit: true }) },
      })),
    ),
  },
  'mesh dissolves': {
    systems: [],
    meshes: inCells(
      casesOf(dissolveFields, image).flatMap((dissolve, i) =>
        ['builtin:box', ...(i < 2 ? ['plate.gltf'] : [])].map((model) => ({
          name: `${model} ${i}`,
          model,
          dissolve: { ...dissolve, amount: 0.4 },
        })),
      ),
      [1.4, 1.4, 1.4],
    ),
  },
  ...Object.fromEntries(
    casesOf(viewFields).map((settings, i) => [
      `the stage, view ${i}`,
      { systems: [square({ material: { intensity: 4, texture: '' } })], job: { raw: false, view: settings } },
    ]),
  ),
};

const everyModule = {
  ...Object.fromEntries(stackEntries.map(([name]) => [name, {}])),
  main: { ...moving, startSpeed: 5, startSize: 0.5 },
  emission: burstOf(30),
  shape: { shapeType: 'sphere' },
  renderer: { sortMode: 'distance' },
  lights: { enabled: false },
  subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Child' }] },
  children: [{ name: 'Child', main: { startSize: 0.3 }, emission: burstOf(1) }],
};

/** Rasterisers place edges and choose mip levels a little differently, so a level may be any that is a pixel away. */
function isNear(seen: Picture, wanted: Picture, x: number, y: number) {
  const around = [-1, 0, 1].flatMap((step) => [wanted.at(x + step, y), wanted.at(x, y + step)]);
  return seen.at(x, y).every((level, i) => {
    const levels = around.map((color) => color[i]);
    return level >= Math.min(...levels) - 6 && level <= Math.max(...levels) + 6;
  });
}

/** A wrong shader changes much of its cell. */
function expectAlike(seen: Picture, wanted: Picture) {
  const off = new Map<string, number>();
  for (let y = 1; y < wanted.png.height - 1; y++) {
    for (let x = 1; x < wanted.png.width - 1; x++) {
      const place = `column ${Math.floor(x / cell)}, row ${Math.floor(y / cell)}`;
      if (!isNear(seen, wanted, x, y)) off.set(place, (off.get(place) ?? 0) + 1);
    }
  }
  expect(wanted.lit().count).toBeGreaterThan(200);
  expect([...off].filter(([, pixels]) => pixels > 40)).toEqual([]);
  expect(seen.warnings).toEqual(wanted.warnings);
}

describe.skipIf(!hasFirefox)('Firefox draws as Chromium does', () => {
  const inChromium = usePictures();
  const inFirefox = usePictures(undefined, openFirefox);
  const references = new Map<string, Picture>();
  const path = () => at('effect.vfx');

  describe.each(['webgl2', 'webgpu'] as const)('on %s', (api) => {
    it.each(Object.keys(scenes))('%s', async (name) => {
      const { systems, meshes = [], job } = scenes[name];
      expect(systems.length + meshes.length, 'the picture has 16 cells').toBeLessThanOrEqual(16);
      const own = { ...view, ...job, effect: effectOf(systems, { meshes }), backend: 'cpu' } as const;
      const seen = await inFirefox([], { ...own, api }, path());
      if (!references.has(name)) references.set(name, await inChromium([], { ...own, api: 'webgl2' }, path()));
      expectAlike(seen, references.get(name)!);
    });
  });

  it('the kernels of every module, on the GPU', async () => {
    const wanted = await inChromium(everyModule, { ...view, api: 'webgl2' });
    expectAlike(await inFirefox(everyModule, { ...view, api: 'webgpu', backend: 'gpu' }), wanted);
  });

  it('the passes of a large job and a large sort, on the GPU', async () => {
    const main = { startSize: 0.02, startSpeed: 2, maxParticles: 12_000 };
    const large = { main, emission: burstOf(12_000), shape: { shapeType: 'sphere' }, renderer: { sortMode: 'depth' } };
    const wanted = await inChromium(large, { ...view, api: 'webgl2' });
    expectAlike(await inFirefox(large, { ...view, api: 'webgpu', backend: 'gpu' }), wanted);
  });

  it('splats', async () => {
    const wanted = await inChromium(specks, { api: 'webgl2' });
    const seen = await inFirefox(specks, { api: 'webgpu' });
    // A speck is smaller than a pixel, so rasterisers agree only on the sum.
    expect(seen.lit()).toEqual(wanted.lit());
    expect(seen.light() / wanted.light()).toBeCloseTo(1, 1);
  });
});
