import { describe, expect, it } from 'vitest';
import type { Backend } from '../../../modules/format/effect';
import { recorderOf, recordsOf as wordsOf } from '../../support/records';
import { backends, burstOf, effectOf, expectClose, type Player, share, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const camera = { position: [0.3, 0.2, -5], forward: [0.6, 0, 0.8] };

/** Each record as floats: its centre is at 0, and its size at 4. */
async function recordsOf(player: Player) {
  const { layout, words } = await wordsOf(player, 0, false, camera);
  const [width, floats] = [layout.words, new Float32Array(words.buffer)];
  return Array.from({ length: floats.length / width }, (_, i) => [...floats.subarray(i * width, (i + 1) * width)]);
}

const sight = (record: number[]) => camera.position.map((part, i) => record[i] - part);
const depth = (record: number[]) => sight(record).reduce((sum, part, i) => sum + part * camera.forward[i], 0);
const distance = (record: number[]) => Math.hypot(...sight(record));
const place = (record: number[]) => record.slice(0, 3).join();
/** Keys are 32-bit floats, so neighbours may be out of order by their last bit. */
const rises = (values: number[]) => values.every((value, i) => i === 0 || value > values[i - 1] - 4e-6);

/** It reaches behind the camera. */
const cloud = (count: number, sortMode: string) => ({
  main: { startSpeed: 0, maxParticles: count },
  emission: burstOf(count),
  shape: { shapeType: 'sphere', radius: 8 },
  renderer: { sortMode },
});
const drawn = (backend: Backend, system: object, steps = 1) => recordsOf(play(backend, system).run(steps));

describe.each(backends)('the draw list of the %s', (backend) => {
  it.each([1, 255, 257, 7328, 65_537])('has each of %i particles once, far to near', async (count) => {
    const sorted = await drawn(backend, cloud(count, 'depth'));
    const unsorted = await drawn('cpu', cloud(count, 'none'));
    expect(sorted.length).toBe(count);
    expect(sorted.map(place).sort().join(' ') === unsorted.map(place).sort().join(' ')).toBe(true);
    expect(rises(sorted.map(depth).reverse())).toBe(true);
  });

  it.each([
    ['distance', (record: number[]) => -distance(record)],
    ['distanceReverse', distance],
    ['depthReverse', depth],
  ])('sorts by %s', async (sortMode, nearness) => {
    const records = await drawn(backend, cloud(300, sortMode));
    expect(records.length).toBe(300);
    expect(rises(records.map(nearness))).toBe(true);
  });

  it.each([
    ['oldestInFront', [0.1, 0.2, 0.3]],
    ['youngestInFront', [0.3, 0.2, 0.1]],
  ])('draws the %s, with the dead gone', async (sortMode, travelled) => {
    const system = { main: { startSpeed: 1, startLifetime: 0.45 }, emission: {}, renderer: { sortMode } };
    const player = play(backend, system, { step: 0.05 }).run(21);
    // The drawn moment is a step behind, at 1 s; the one born then has not moved.
    const records = (await recordsOf(player)).filter(([, , z]) => z > 0.01);
    expectClose(
      records.map(([, , z]) => z),
      travelled,
    );
  });

  it('mirrors the given share along each axis, by chance', async () => {
    const records = await drawn(backend, { ...cloud(4000, 'none'), renderer: { flip: [0.25, 0.5, 0] } });
    const [x, y] = [4, 5].map((word) => (record: number[]) => record[word] < 0);
    expectClose([share(records, x), share(records, y), share(records.filter(x), y)], [0.25, 0.5, 0.5], 0.04);
  });
});

it('gives the same order on both back ends, ties included', async () => {
  // On a plane square to the camera's axis, many depths are equal and the rest differ in the last bit.
  const system = { ...cloud(5000, 'depth'), shape: { shapeType: 'circle', rotation: [0, 36.8699, 0] } };
  const [cpu, gpu] = [await drawn('cpu', system), await drawn('gpu', system)];
  expect(gpu.map(place)).toEqual(cpu.map(place));
});

it.each([
  [8, {}],
  [8, { renderer: { alignment: 'facing', sortMode: 'depth' }, rotationOverLifetime: {}, lights: {}, customData: {} }],
  [12, { textureSheetAnimation: {} }],
  [12, { renderer: { renderMode: 'stretch' } }],
  [12, { renderer: { renderMode: 'mesh' } }],
  [16, { renderer: { alignment: 'velocity' }, textureSheetAnimation: {} }],
])('takes %i words a particle for %j', (words, system) => {
  expect(recorderOf(play('cpu', system)).layout.words).toBe(words);
});

it('builds no kernel for new values', () => {
  const system = (value: number) => ({
    renderer: {
      renderMode: 'stretch',
      flip: [value, 0.5, 0],
      pivot: [value, 0, 0],
      lengthScale: value,
      sortingOrder: value,
    },
    textureSheetAnimation: { numTilesX: 1 + value, cycleCount: value },
    lights: { ratio: value, maxLights: value },
  });
  const player = play('cpu', system(0));
  const { kernel } = recorderOf(player).layout;
  player.update(effectOf(system(1)));
  expect(recorderOf(player).layout.kernel).toBe(kernel);
});

it.each(['stretch', 'mesh', 'billboard'])(
  'gives a %s no NaN when nothing has size, speed or scale',
  async (renderMode) => {
    const [record] = await drawn('cpu', {
      transform: { scale: [0, 0, 0] },
      main: { startSpeed: 0, startSize: 0, startColor: [0, 0, 0, 0] },
      emission: burstOf(1),
      renderer: { renderMode, alignment: 'velocity', sortMode: 'distance' },
      textureSheetAnimation: { timeMode: 'speed', speedRange: [0, 0] },
    });
    expect(record.filter(Number.isFinite)).toHaveLength(16);
  },
);
