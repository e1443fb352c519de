/** What bounds, bundles, the ship check and Unity make of the renderer's geometry. */
import { expect, it } from 'vitest';
import { sharingOf } from '../../../modules/authoring/check/sharing';
import { exportPrefab } from '../../../modules/authoring/unity/export/export-prefab';
import { loadModel } from '../../../modules/babylon/models/load-model';
import { formatNotes } from '../../../modules/base/report';
import { filesInUse } from '../../../modules/format/asset-uses';
import { renderModeOf } from '../../../modules/stack/render-modes/render-modes';
import { ringGrid, ringSurface } from '../../../modules/stack/ring-geometry';
import { effectOf, expectClose } from '../../support/simulation';
import { importFrom } from '../../support/unity-project';

const triangle = new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 2 0\nvn 0 0 1\nf 1//1 2//1 3//1\n');
const ring = (ring: object, more = {}) => ({ renderMode: 'mesh', model: 'builtin:ring', ring, ...more });
const effectWith = (...renderers: object[]) => effectOf(renderers.map((renderer, i) => ({ name: `S${i}`, renderer })));
const settingsOf = (renderer: object) => effectWith(renderer).systems[0].renderer;
const pointsOf = (positions: Float32Array) =>
  Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]);

async function roundTrip(...renderers: object[]) {
  const { files, notes } = await exportPrefab(effectWith(...renderers), '/game/fx.prefab', async () => triangle);
  return { said: formatNotes(notes), ...(await importFrom(Object.fromEntries(files))) };
}

it('makes half a ring of 32 segments from 66 vertices, with alpha 0 at both ends', () => {
  const half = settingsOf(ring({ innerRadius: 0.5, outerRadius: 1, arc: 180, segments: 32 })).ring;
  const { positions, colors } = ringSurface(half);
  expect([positions.length, ringGrid(half).positions.length]).toEqual([3 * 66, 3 * 66]);
  expectClose(
    [0, 1, 32, 33, 64, 65].flatMap((i) => pointsOf(positions)[i].slice(0, 2)),
    [-0.5, 0, -1, 0, 0, 0.5, 0, 1, 0.5, 0, 1, 0],
    1e-6,
  );
  expect([0, 1, 32, 64, 65].map((i) => colors[4 * i + 3])).toEqual([0, 0, 1, 0, 0]);
  expect(ringSurface({ ...half })).toBe(ringSurface(half));
});

it.each([
  [{ innerRadius: 0, outerRadius: 3, outerHeight: 4 }, 10],
  [{ innerRadius: 5, innerHeight: -12 }, 26],
])('bounds a scaled ring of %o exactly', (shape, radius) => {
  const renderer = settingsOf(ring(shape, { modelScale: [2, 2, -2] }));
  expect(renderModeOf({ renderer }).extent(renderer).size).toBeCloseTo(radius);
  const radii = pointsOf(ringSurface(renderer.ring).positions).map((point) => 2 * Math.hypot(...point));
  expect(Math.max(...radii)).toBeCloseTo(radius);
});

it('takes the other models along only while they are drawn', () => {
  const models = { model: 'a.obj', otherModels: [{ model: 'b.obj' }] };
  expect(filesInUse(effectWith({ renderMode: 'mesh', ...models }))).toEqual(['a.obj', 'b.obj']);
  expect(filesInUse(effectWith(models))).toEqual([]);
});

it('counts one draw for quads, decals and rings, and one for each other set of models', () => {
  const drawsOf = (...renderers: object[]) => sharingOf(effectWith(...renderers)).fewestDraws;
  expect(drawsOf({}, { renderMode: 'decal' }, ring({ arc: 90 }), ring({ innerRadius: 0, segments: 8 }))).toBe(1);
  expect(drawsOf(ring({}), { renderMode: 'mesh' }, ring({}, { otherModels: [{}] }))).toBe(3);
  const crowds = [0.2, 0.4].map((innerRadius) => ({ main: { maxParticles: 1001 }, renderer: ring({ innerRadius }) }));
  expect(sharingOf(effectOf([{}, ...crowds].map((system, i) => ({ name: `S${i}`, ...system })))).fewestDraws).toBe(2);
});

it("gives Unity the rest of its renderer's settings, and takes them back", async () => {
  const stretch = { cameraVelocityScale: 0.5, freeformStretching: true, rotateWithStretchDirection: false };
  const renderers = [
    { allowRoll: false, normalDirection: 0.25 },
    { renderMode: 'stretch', ...stretch },
    { renderMode: 'mesh', modelWeight: 3, otherModels: [{ model: 'builtin:quad', weight: 0.5 }] },
  ];
  const { effect, said, report } = await roundTrip(...renderers);
  expect(effect.systems.map(({ renderer }) => renderer)).toEqual(renderers.map(settingsOf));
  expect(said + report).not.toContain('Renderer');
});

it('gives Unity each ring and scaled model as a mesh of its own, and names what a ring and a decal lose', async () => {
  const { effect, files, said } = await roundTrip(
    ring({ outerRadius: 2, arc: 180 }),
    ring({ outerRadius: 3 }),
    { renderMode: 'mesh', model: 'builtin:dome', modelScale: [4, 1, 1] },
    { renderMode: 'mesh', model: 'a.obj', modelScale: [5, 1, 1] },
    { renderMode: 'decal' },
  );
  const widths = [];
  for (const { renderer } of effect.systems.slice(0, 4)) {
    const bytes = files.get(renderer.model)!;
    const { rest } = await loadModel(renderer.model, Buffer.from(bytes), async () => triangle);
    widths.push(Math.max(...pointsOf(rest.positions).map(([x]) => Math.abs(x))));
  }
  expectClose(widths, [2, 3, 2, 5], 1e-3);
  expect(effect.systems[4].renderer.renderMode).toBe('horizontalBillboard');
  expect(effect.systems[4].main.startSize).toBeCloseTo(Math.SQRT2);
  expect(said).toContain("The ring's End Fade");
  expect(said).toContain('the decal became a horizontal billboard');
});
