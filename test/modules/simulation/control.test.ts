import { describe, expect, it } from 'vitest';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { programFor } from '../../../modules/compiler/program';
import {
  backends,
  burstOf,
  drawnBy,
  effectOf,
  expectClose,
  keys,
  mean,
  useSimulations,
  handlesOf,
} from '../../support/simulation';

const { create, play, device } = useSimulations();

describe.each(backends)('on the %s', (backend) => {
  it('freezes while paused, and resumes where it was', async () => {
    const player = play(backend, { emission: {} }).run(30);
    const before = await player.state();
    player.pause();
    expect(await player.run(30).state()).toEqual(before);
    player.play();
    expect(await player.run(30).state()).toEqual(await play(backend, { emission: {} }).run(60).state());
  });

  it('clears particles and leaves the clock running', async () => {
    const player = play(backend, { emission: {} }).run(63);
    player.clear();
    expect((await player.state()).alive).toBe(0);
    expect(await player.run(3).state()).toMatchObject({ born: 11, alive: 1 });
  });

  it('emits nothing while full, and again once there is room', async () => {
    const player = play(backend, { main: { maxParticles: 5, startLifetime: 1 }, emission: {} });
    expect(await player.run(60).state()).toMatchObject({ born: 5, alive: 5 });
    expect((await player.run(6).particles()).map(({ id }) => id)).toEqual([1, 2, 3, 4, 10]);
  });

  it('simulates what is emitted without a play', async () => {
    const player = create(backend, { emission: {} });
    player.emit(0, { velocity: { x: 2, y: 0, z: 0 } }, 1);
    const particles = await player.run(30).particles();
    expectClose(
      particles.flatMap(({ position }) => position),
      [1, 0, 0],
    );
  });

  it('draws ranges and random directions for each particle', async () => {
    const player = play(backend, { main: { maxParticles: 4000 }, shape: { shapeType: 'sphere', radiusThickness: 0 } });
    const params = {
      position: [5, 0, 0],
      applyShapeToPosition: true,
      velocity: { randomDirection: 3 },
      startSize: { min: 1, max: 3 },
    } as const;
    player.emit(0, params, 4000);
    const particles = await player.particles();
    expectClose(
      particles.map(({ position: [x, y, z] }) => Math.hypot(x - 5, y, z)),
      Array(4000).fill(1),
    );
    expectClose(
      particles.map(({ velocity }) => Math.hypot(...velocity)),
      Array(4000).fill(3),
    );
    expectClose(
      [0, 1, 2].map((axis) => mean(particles.map(({ velocity }) => velocity[axis]))),
      [0, 0, 0],
      0.1,
    );
    const sizes = particles.map(({ size }) => size[0]);
    expectClose([Math.min(...sizes), mean(sizes), Math.max(...sizes)], [1, 2, 3], 0.03);
  });

  it('replays emits, stops and moves when it seeks', async () => {
    let x = 0;
    const system = { main: { simulationSpace: 'world' }, emission: { rateOverDistance: 3 }, shape: {} };
    const player = play(backend, system, {}, { record: true, locate: ({ values }) => (values[0] = x) });
    for (let step = 0; step < 90; step++) {
      x = Math.sin(step / 10) * 4;
      if (step === 20) player.emit(0, { startSize: 9 }, 5);
      if (step === 70) player.stop();
      player.run(1);
    }
    const played = await player.state();
    player.seek(0.2);
    expect((await player.particles()).some(({ size }) => size[0] === 9)).toBe(false);
    player.seek(1.5);
    expect(await player.state()).toEqual(played);
  });

  it('keeps living particles through edits of values and of structure', async () => {
    const system = { main: { startSpeed: 1 }, emission: burstOf(300) };
    const player = play(backend, system).run(30);
    player.update(effectOf({ ...system, main: { startSpeed: 9 }, sizeOverLifetime: { size: 0.5 } }));
    const particles = await player.run(30).particles();
    expect(particles).toHaveLength(300);
    expectClose([...particles[299].position, particles[299].size[0]], [0, 0, 1, 0.5]);
  });

  it('does not reshuffle one module when another is turned on', async () => {
    const system = { main: { startLifetime: { min: 1, max: 2 } }, emission: {}, shape: {} };
    const sample = async (systems: object[]) =>
      (
        await play(backend, systems)
          .run(40)
          .particles(systems.length - 1)
      ).map(({ position, lifetime }) => [position, lifetime]);
    const changed = { ...system, sizeOverLifetime: { size: { min: 1, max: 2 } } };
    expect(await sample([{ name: 'Other', emission: {} }, changed])).toEqual(await sample([system]));
  });

  it('smooths drawing between steps', async () => {
    const player = play(backend, { main: { startSpeed: 10 }, emission: burstOf(1) }, { step: 0.1 });
    const drawn = [];
    player.advance(0.2);
    for (let frame = 0; frame < 5; frame++) {
      drawn.push((await drawnBy(player))[0].center[2]);
      player.advance(0.03);
    }
    expectClose(drawn, [1, 1.3, 1.6, 1.9, 2.2]);
  });

  it('holds a million particles, within the default limits of a device', async () => {
    const player = play(backend, {
      main: { maxParticles: 1_000_000, startLifetime: { min: 0, max: 4 / 60 } },
      emission: burstOf(1_000_000),
    });
    const [{ born, alive }] = await player.run(2).read('counts');
    expect(born).toBe(1_000_000);
    expectClose([alive], [500_000], 2000);
  });
});

it('builds kernels for a change of mode, and none for a change of value', () => {
  const programOf = (system: object) =>
    programFor({
      system: effectOf(system).systems[0],
      linked: [],
      parameters: [],
      isSubEmitter: false,
      wideOverrides: false,
    });
  const curved = (...points: [number, number][]) => ({ sizeOverLifetime: { size: { curve: keys(...points) } } });
  const program = programOf(curved([0, 0], [1, 1]));
  expect(
    programOf({
      ...curved([0, 3], [0.5, 1], [1, 0]),
      main: { startSpeed: 1 },
      shape: { enabled: false, shapeType: 'box' },
    }),
  ).toBe(program);
  expect(programOf({ sizeOverLifetime: { size: 2 } })).not.toBe(program);
});

it('runs a system on the CPU, and says why, when the GPU is absent or too small', () => {
  const effect = effectOf({ name: 'Big', backend: 'gpu', main: { maxParticles: 9_000_000 } });
  const [absent, small] = [new EffectSimulation(effect), new EffectSimulation(effect, { device: device() })];
  expect([absent.systems[0].plan.placement.backend, small.systems[0].plan.placement.backend]).toEqual(['cpu', 'cpu']);
  expect(absent.notices[0]).toMatch(/"Big".*WebGPU is not available/);
  expect(small.notices[0]).toMatch(/"Big".*main\.maxParticles/);
});

it('changes fields live on one instance, and refuses bad values by name', async () => {
  const [changed, other] = [play('cpu', { emission: {} }), play('cpu', { emission: {} })];
  const [handle] = handlesOf(changed);
  handle.main.startSpeed = 6;
  expect(() => (handle.main.startSpeed = NaN)).toThrow(/main\.startSpeed: expected a number/);
  expect(() => ((handle.main as any).startSped = 1)).toThrow(/startSped/);
  expect(() => (handle.emission.rateOverTime = 1e9)).toThrow(/births in a step/);
  expect(() => handle.emit({ startColor: [1, 1] } as any, 1)).toThrow(/emit\.startColor: needs at least 3/);
  expect(() => handle.emit({}, 1e8)).toThrow(/emit\.count: must be at most/);
  expect(() => changed.advance(NaN)).toThrow(/seconds: expected a number/);
  expect(() => changed.seek(1e9)).toThrow(/limit/);
  expect((await changed.run(6).particles())[0].velocity).toEqual([0, 0, 6]);
  expect((await other.run(6).particles())[0].velocity).toEqual([0, 0, 5]);
});
