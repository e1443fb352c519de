import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bakeHeightField } from '../../../modules/babylon/world';
import type { ParticleEvent } from '../../../modules/compiler/reports';
import { createHeightField } from '../../../modules/runtime/height-fields';
import { setWorldOf } from '../../../modules/runtime/scene-world';
import { fakeScene } from '../../support/fake-engine';
import { backends, burstOf, expectClose, type Player, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const hills = (x: number, z: number) => 0.35 * Math.sin(0.9 * x) * Math.cos(0.7 * z);

function fieldOf(
  height: (x: number, z: number) => number,
  position = [0, 0, 0] as const as readonly [number, number, number],
) {
  const place = (index: number) => index / 8 - 10;
  const heights = Array.from({ length: 161 * 161 }, (_, i) => height(place(i % 161), place(Math.floor(i / 161))));
  return createHeightField({ heights, columns: 161, size: [20, 20], position });
}

/** They all have one structure, and so one kernel. */
const debris = (collision: object = {}, main: object = {}, position = [0, 2, 0], count = 60) => ({
  transform: { position },
  main: {
    loop: false,
    startLifetime: 100,
    startSpeed: 3,
    startSize: 0.1,
    gravityModifier: 1,
    simulationSpace: 'world',
    ...main,
  },
  emission: burstOf(count),
  shape: { shapeType: 'sphere', radius: 0 },
  rotationOverLifetime: { z: 360 },
  collision: { type: 'world', bounce: 0.3, friction: 0.8, spinLoss: 0.3, sendCollisionMessages: true, ...collision },
});
const drop = (x: number, z: number, collision: object = {}) => debris(collision, { startSpeed: 0 }, [x, 2, z], 1);
const placeOf = async (player: Player) => (await player.particles())[0].position;

describe.each(backends)('on the %s', (backend) => {
  it('rests debris within 1 cm of hills, and stops its spin', async () => {
    const player = play(backend, debris(), {}, { world: { heightField: fieldOf(hills) } });
    const flying = await player.run(10).particles();
    expect(Math.abs(flying[0].rotation[2])).toBeCloseTo(60, 2);
    const resting = await player.run(230).particles();
    expect(resting).toHaveLength(60);
    for (const {
      position: [x, y, z],
    } of resting)
      expect(Math.abs(y - 0.05 - hills(x, z))).toBeLessThan(0.01);
    (await player.run(60).particles()).forEach(({ position, rotation }, i) => {
      expectClose(position, resting[i].position, 1e-4);
      expectClose(rotation, resting[i].rotation, 1e-3);
    });
  });

  it('bounces off the slope, and reports its normal', async () => {
    const player = play(
      backend,
      drop(0, 0, { bounce: 1, friction: 1e-9 }),
      {},
      { world: { heightField: fieldOf((x) => x) } },
    );
    const events: ParticleEvent[] = [];
    player.listenToEvents(0, (report) => events.push(...report.events));
    const [{ velocity }] = await player.run(39).particles();
    await expect.poll(() => events.length).toBe(1);
    expectClose(events[0].normal!, [-Math.SQRT1_2, Math.SQRT1_2, 0]);
    expectClose([...events[0].position, events[0].collider], [0, 0.05 * Math.SQRT2, 0, -1], 1e-3);
    expect(velocity[0]).toBeCloseTo(-Math.sqrt(2 * 9.81 * (2 - 0.05 * Math.SQRT2)), 0);
  });
});

it('gives the same particles on both back ends', async () => {
  const world = { heightField: fieldOf(hills) };
  const [cpu, gpu] = backends.map((backend) => play(backend, debris(), {}, { world }).run(70));
  expect(await gpu.particles()).toEqual(await cpu.particles());
});

it('stays still beside a collider that moves', async () => {
  const player = play('cpu', drop(0, 0), {}, { world: { heightField: fieldOf(() => 0.5) } });
  for (let step = 0; step < 150; step++) {
    player.setWorld({ colliders: step < 140 ? [{ shape: 'sphere', position: [step / 20, 0, 5] }] : [] });
    player.run(1);
  }
  expectClose(await placeOf(player), [0, 0.55, 0], 1e-3);
});

it('slides down a slope that friction cannot hold at g·(sin θ − μ·cos θ)', async () => {
  const player = play(
    'cpu',
    drop(1.9, 0, { bounce: 0, friction: 0.5 }),
    {},
    { world: { heightField: fieldOf((x) => x) } },
  );
  const speed = async () => Math.hypot(...(await player.run(30).particles())[0].velocity);
  expect(-(await speed()) + (await speed())).toBeCloseTo(0.5 * 9.81 * Math.SQRT1_2 * 0.5, 2);
});

it('lets no fast particle through, and lets a slide through a bowl keep its pace', async () => {
  const world = { heightField: fieldOf(hills) };
  const fast = play('cpu', debris({}, { startSpeed: 100 }, [0, 2, 0], 500), {}, { world });
  for (let step = 0; step < 8; step++)
    for (const {
      position: [x, y, z],
    } of await fast.run(1).particles())
      if (Math.max(Math.abs(x), Math.abs(z)) < 10) expect(y).toBeGreaterThan(hills(x, z));
  const bowl = { heightField: fieldOf((x) => (x * x) / 8) };
  const slider = play('cpu', drop(-3.9, 0, { bounce: 0, friction: 0 }), {}, { world: bowl }).run(70);
  const [before, [{ position, velocity }]] = [await placeOf(slider), await slider.run(1).particles()];
  expect(velocity[0]).toBeGreaterThan(5);
  expect((60 * (position[0] - before[0])) / velocity[0]).toBeCloseTo(1, 1);
});

it('has no ground in a hole or past its edge, and none once it is taken away', async () => {
  const world = { heightField: fieldOf((x) => (x > 5 ? NaN : 0.5)) };
  const players = [0, 7, -11].map((x) => play('cpu', drop(x, 0), {}, { world }).run(150));
  const heights = await Promise.all(players.map(async (player) => (await placeOf(player))[1]));
  expect(heights[0]).toBeCloseTo(0.55, 3);
  expect(Math.max(heights[1], heights[2])).toBeLessThan(-20);
  players[0].setWorld({ heightField: null });
  expect((await placeOf(players[0].run(60)))[1]).toBeLessThan(-4);
});

it('lies where the game put it, in a right-handed scene and far from the origin', async () => {
  const heightField = fieldOf((_, z) => z / 10, [0, 1, 100_000]);
  const locate = ({ values }: { values: Float64Array }) => values.set([0, 0, -100_003]);
  const player = play('cpu', drop(0, 0), {}, { world: { heightField }, rightHanded: true, locate }).run(150);
  const [, y, z] = await placeOf(player);
  expect(z).toBeCloseTo(100_003, 1);
  expect(y).toBeCloseTo(1.05 + (z - 100_000) / 10, 2);
});

it('is baked from the highest surface of meshes, where they stand', async () => {
  const scene = new Scene(new NullEngine());
  onTestFinished(() => scene.getEngine().dispose());
  const terrain = CreateGround('terrain', { width: 20, height: 10, subdivisions: 80, updatable: true }, scene);
  terrain.updateMeshPositions((xyz) => {
    for (let i = 0; i < xyz.length; i += 3) xyz[i + 1] = hills(xyz[i], xyz[i + 2]);
  });
  terrain.position.set(3, -1, 0);
  const roof = CreateGround('roof', { width: 2, height: 2 }, scene);
  roof.parent = terrain;
  roof.position.set(8, 2, 0);
  const world = { heightField: bakeHeightField(terrain) };
  for (const {
    position: [x, y, z],
  } of await play('cpu', debris({}, { startSpeed: 2 }), {}, { world })
    .run(240)
    .particles())
    expect(Math.abs(y - 0.05 + 1 - hills(x - 3, z))).toBeLessThan(0.01);
  expect((await placeOf(play('cpu', drop(11, 0), {}, { world }).run(150)))[1]).toBeCloseTo(1.05, 3);
  expect(new Float32Array(world.heightField.words.buffer).every((height) => height > -2)).toBe(true);
});

it("serves all of a scene's instances, beside colliders of their own", async () => {
  const { load, frame, effects } = fakeScene();
  const prefab = await load({ name: 'Rock', ...drop(0, 0) });
  const unaware = await load({ name: 'Rock', ...drop(0, 0, { enabled: false }) });
  const [early, switched] = [prefab.spawn(), unaware.spawn()];
  setWorldOf(effects, { heightField: fieldOf(() => 0.5) });
  setWorldOf(effects, { colliders: [{ shape: 'box', position: [3, 0.5, 0] }] });
  switched.system('Rock').collision.enabled = true;
  const shield = { colliders: [{ shape: 'box', position: [6, 0.75, 0] }] } as const;
  const others = [0, 3, 6].map((x) => prefab.spawn({ position: [x, 0, 0], world: shield }));
  frame(150);
  const states = await Promise.all([early, switched, ...others].map((instance) => instance.read()));
  expectClose(
    states.map(([{ particles }]) => particles[0].position[1]),
    [0.55, 0.55, 0.55, 1.05, 1.3],
    1e-3,
  );
});

it.each([
  [{ heights: [0, 0, 0], columns: 2, size: [1, 1] }, 'heights: expected 2 to 4097 rows of 2, found 3 heights.'],
  [{ heights: [0, 0, 0, Infinity], columns: 2, size: [1, 1] }, 'heights[3]: expected a number within'],
  [{ heights: [0, 0, 0, 0], columns: 2, size: [0, 1] }, 'size[0]: must be at least 0.001'],
  [{ heights: [], columns: 5000, size: [1, 1] }, 'columns: must be at most 4097'],
] as const)('refuses a bad grid, and names the cause (%#)', (grid, message) => {
  expect(() => createHeightField(grid)).toThrow(message);
});

it('is pushed over the hills by a moving collider, alike on both back ends', async () => {
  const heightField = fieldOf(hills);
  const [cpu, gpu] = await Promise.all(
    backends.map((backend) => {
      const player = play(backend, debris({}, { startSpeed: 0.3 }, [0, 0.3, 0], 8), {}, { world: { heightField } });
      for (let step = 0; step < 90; step++) {
        player.setWorld({ colliders: [{ shape: 'box', position: [step / 30 - 1.5, 0, 0], size: [1, 4, 8] }] });
        player.run(1);
      }
      return player.particles();
    }),
  );
  expect(gpu).toEqual(cpu);
  expect(cpu).toHaveLength(8);
  for (const {
    position: [x, y, z],
  } of cpu)
    expect([x > 1.9, y - 0.04 > hills(x, z)]).toEqual([true, true]);
});
