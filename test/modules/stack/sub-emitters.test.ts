import { describe, expect, it } from 'vitest';
import { leaveOutOfQuickTier } from '../../support/tier';
import { backends, burstOf, effectOf, expectClose, keys, useSimulations, handlesOf } from '../../support/simulation';

const { create, play } = useSimulations();
const world = { simulationSpace: 'world' };
const link = (type: string, more = {}) => ({ subEmitters: [{ type, emitter: 'Child', ...more }] });

/** One particle that flies along +Z at 10 m/s for a second. Its children stand still. */
function family(subEmitters: object, parent: any = {}, child: any = {}) {
  return {
    name: 'Parent',
    emission: burstOf(1),
    subEmitters,
    ...parent,
    main: { ...world, loop: false, duration: 0.1, startLifetime: 1, startSpeed: 10, ...parent.main },
    children: [
      {
        name: 'Child',
        emission: burstOf(3),
        inheritVelocity: {},
        ...child,
        main: { ...world, startSpeed: 0, ...child.main },
      },
    ],
  };
}
const flow = (rateOverTime: number, rateOverDistance = 0, burst = {}) => ({
  rateOverTime,
  rateOverDistance,
  bursts: [{ count: 0, ...burst }],
});
const wall = { colliders: [{ position: [0, 0, 2.55], rotation: [-90, 0, 0] }], radiusScale: 0 };

/** Rockets with a trail and a burst on death, whose sparks crackle. */
function fireworks(maxParticles: number, startLifetime: unknown = { min: 0.2, max: 0.5 }) {
  const main = { ...world, startLifetime, maxParticles, loop: false, duration: 0.5, gravityModifier: 1 };
  const subEmitters = (...links: [string, string][]) => ({
    subEmitters: links.map(([type, emitter]) => ({ type, emitter })),
  });
  return [
    { name: 'Crackle', main, emission: burstOf(5) },
    {
      name: 'Sparks',
      main,
      emission: burstOf(20),
      shape: { shapeType: 'sphere' },
      subEmitters: subEmitters(['death', 'Crackle']),
    },
    {
      name: 'Rocket',
      main,
      emission: { rateOverTime: 40 },
      subEmitters: subEmitters(['birth', 'Crackle'], ['death', 'Sparks']),
    },
  ];
}

describe.each(backends)('Sub Emitters on the %s', (backend) => {
  const places = (particles: readonly { position: readonly number[] }[]) =>
    particles.map(({ position }) => position[2]).sort((a, b) => a - b);

  it('bursts at the moment and place of a death within a step, and never by itself', async () => {
    const player = play(backend, family(link('death'), { main: { startLifetime: 0.25 } }), { step: 0.1 });
    expect((await player.run(2).state(1)).born).toBe(0);
    const children = await player.run(1).particles(1);
    expectClose(
      children.flatMap(({ age, position }) => [age, position[2]]),
      [0.05, 2.5, 0.05, 2.5, 0.05, 2.5],
    );
    expect((await player.run(60).state(1)).born).toBe(3);
  });

  it('fires for the share of events that its probability gives', async () => {
    const parent = { main: { startLifetime: 0.05 }, emission: burstOf(1000) };
    const { born } = await play(backend, family(link('death', { emitProbability: 0.25 }), parent))
      .run(4)
      .state(1);
    expect(born % 3).toBe(0);
    expectClose([born / 3000], [0.25], 0.04);
  });

  it.each([
    ['world', 10, 0],
    ['local', 10, 0],
    ['local', 4, 6],
  ])(
    'passes half of 10 m/s on from a %s parent that flies at %i m/s and is carried at %i',
    async (simulationSpace, startSpeed, carried) => {
      let x = 0;
      const parent = {
        transform: { rotation: [0, 90, 0] },
        main: { simulationSpace, startSpeed, startLifetime: 0.25 },
      };
      const player = play(
        backend,
        family(link('death'), parent, { inheritVelocity: { curve: 0.5 } }),
        { step: 0.1 },
        { locate: ({ values }) => (values[0] = x) },
      );
      for (let i = 0; i < 3; i++) {
        x += carried / 10;
        player.run(1);
      }
      const [{ position, velocity }] = await player.particles(1);
      expectClose([...velocity, ...position], [5, 0, 0, 2.75, 0, 0]);
    },
  );

  it.each([
    ['time', flow(25)],
    ['distance', flow(0, 2.5)],
  ])("lays births by %s evenly along the parent's whole path", async (_, emission) => {
    const children = await play(backend, family(link('birth'), {}, { emission }), { step: 0.15 })
      .run(8)
      .particles(1);
    expectClose(
      places(children),
      Array.from({ length: 25 }, (_, i) => 0.4 * (i + 1)),
      1e-4,
    );
    expectClose(
      children.map(({ age, position }) => age + position[2] / 10),
      Array(25).fill(1.2),
    );
  });

  it.each([
    [true, [1, 2, 5, 6, 9]],
    [false, [1, 2]],
  ])("runs the child's delay, cycles and loop (%s) on the parent's clock", async (loop, expected) => {
    const child = {
      main: { loop, duration: 0.4, startDelay: 0.1 },
      emission: flow(0, 0, { count: 1, cycleCount: 2, repeatInterval: 0.1 }),
    };
    const player = play(backend, family(link('birth'), { main: { startLifetime: 0.95 } }, child));
    expectClose(places(await player.run(70).particles(1)), expected, 1e-4);
  });

  const onHitAndBirth = (collision: object, emission: object) =>
    family(
      { subEmitters: ['collision', 'birth'].map((type) => ({ type, emitter: 'Child' })) },
      { collision: { ...wall, ...collision } },
      { emission },
    );

  it('bursts at the point and moment of a hit', async () => {
    const player = play(backend, onHitAndBirth({}, flow(0, 0, { count: 1, time: 4 })), { step: 0.1 });
    const children = await player.run(5).particles(1);
    expectClose(
      children.flatMap(({ age, position }) => [age, position[2]]),
      [0.245, 2.55],
      2e-4,
    );
  });

  it.each([
    [1, 25],
    [0.5, 50],
  ])('emits nothing for the %f of a life that a hit takes', async (lifetimeLoss, born) => {
    const player = play(backend, onHitAndBirth({ lifetimeLoss }, flow(100)));
    expect((await player.run(70).state(1)).born).toBe(born);
  });

  it('bursts when a trigger condition holds', async () => {
    const trigger = { ...wall, inside: 'ignore', enter: 'callback' };
    const children = await play(backend, family(link('trigger'), { trigger }), { step: 0.1 })
      .run(8)
      .particles(1);
    expectClose(places(children), [3, 3, 3]);
  });

  const whiteToRed = {
    color: {
      gradient: {
        colors: [
          { time: 0, color: [1, 1, 1] },
          { time: 1, color: [1, 0, 0] },
        ],
        alphas: [{ time: 0, alpha: 1 }],
      },
    },
  };
  function heirs(main = {}) {
    const subEmitters = [
      { type: 'death', emitter: 'Child', properties: ['color'] },
      { type: 'manual', emitter: 'Child', properties: ['color', 'size', 'rotation', 'lifetime', 'duration'] },
    ];
    const parent = {
      main: { startSize: 2, startRotation: 30, ...main },
      emission: burstOf(2),
      colorOverLifetime: whiteToRed,
    };
    const child = {
      main: { startSize: 3, startRotation: 5, startLifetime: 4, startSpeed: { curve: keys([0, 0], [1, 8]) }, ...main },
    };
    return family({ subEmitters }, parent, child);
  }

  it('makes the death child of a parent that has gone from white to red red', async () => {
    const [{ color, size, rotation, lifetime }] = await play(backend, heirs()).run(61).particles(1);
    expectClose([...color, size[0], rotation[2], lifetime], [1, 0, 0, 1, 3, 5, 4]);
  });

  it('fires by hand at once, from one particle or all, with everything inherited', async () => {
    const player = play(backend, heirs()).run(15);
    const [parent] = handlesOf(player);
    parent.triggerSubEmitter(1, 1);
    const children = await player.particles(1);
    const [{ color, size, rotation, lifetime, velocity, position }] = children;
    expectClose(
      [children.length, ...color, size[0], rotation[2], lifetime, velocity[2], position[2]],
      [3, 1, 0.75, 0.75, 1, 6, 35, 3, 2, 2.5],
    );
    parent.triggerSubEmitter(1);
    parent.triggerSubEmitter(1, 77);
    expect(new Set((await player.particles(1)).map(({ id }) => id)).size).toBe(9);
    expect(() => parent.triggerSubEmitter(0)).toThrow(/manual/);
  });

  it('scales a child that inherits its size only once with the effect', async () => {
    const player = play(
      backend,
      heirs({ scalingMode: 'hierarchy' }),
      {},
      { locate: ({ values }) => values.fill(10, 7) },
    ).run(1);
    player.triggerSubEmitter(0, 1);
    expectClose((await player.particles(1))[0].size, [60, 60, 60]);
  });

  it('finishes once, with the last death at the end of a chain', async () => {
    const player = create(backend, fireworks(5000, 0.25));
    const finishes: number[] = [];
    player.onFinished = ({ step }) => finishes.push(step);
    player.play();
    for (let i = 0; i < 20; i++) await player.run(5).read('counts');
    await expect.poll(() => finishes).toEqual([30 + 3 * 15]);
    expect((await player.read('counts')).map(({ born }) => born)).toEqual([2100, 400, 20]);
  });

  it('gives children unique ids, the same at any frame rate and after a seek', async () => {
    const brief = { min: 0.1, max: 0.25 };
    const states = [];
    for (const fps of [24, 60, 144]) {
      const player = play(backend, fireworks(1000, brief));
      for (let frame = 0; frame < 0.5 * fps; frame++) player.advance(1 / fps);
      states.push(await player.read());
    }
    const seeker = play(backend, fireworks(1000, brief), {}, { record: true });
    for (const time of [0.5, 0.1, 0.5]) seeker.seek(time);
    for (const state of [states[0], states[2], await seeker.read()]) expect(state).toEqual(states[1]);
    expect(states[1][0].alive).toBeGreaterThan(300);
    for (const { particles, alive } of states[1]) expect(new Set(particles.map(({ id }) => id)).size).toBe(alive);
  });

  it('prewarms two parents of one child together', async () => {
    const parent = (name: string, x: number) => ({
      name,
      transform: { position: [x, 0, 0] },
      main: { ...world, prewarm: true, duration: 1, startLifetime: 0.05 },
      emission: { rateOverTime: 10 },
      subEmitters: link('death'),
    });
    const [child] = family({}, {}, { main: { startLifetime: 0.5 } }).children;
    const children = await play(backend, [child, parent('Left', -1), parent('Right', 1)]).particles();
    expect([-1, 1].map((x) => children.filter(({ position }) => position[0] === x).length)).toEqual([15, 15]);
  });

  it('keeps every particle when a link is added or removed while playing', async () => {
    const effect = (enabled: boolean) =>
      family(
        { ...link('death'), enabled },
        { main: { loop: true, duration: 5, startLifetime: 0.25 }, emission: { rateOverTime: 10 } },
        { emission: flow(10, 0, { count: 3, time: 4 }) },
      );
    const player = play(backend, effect(false), { step: 0.1 }).run(5);
    const counts = async () => (await player.read('counts')).map(({ alive }) => alive);
    expect(await counts()).toEqual([3, 5]);
    player.update(effectOf(effect(true), { step: 0.1 }));
    expect(await counts()).toEqual([3, 5]);
    player.run(2);
    expect(await counts()).toEqual([3, 11]);
    player.update(effectOf(effect(false), { step: 0.1 }));
    player.run(2);
    expect(await counts()).toEqual([3, 13]);
  });
});

describe('linked systems', () => {
  it.each([2000, 50])('agree on both back ends with room for %i particles', async (maxParticles) => {
    const [cpu, gpu] = backends.map((backend) => play(backend, fireworks(maxParticles)));
    let most = 0;
    for (let i = 0; i < 6; i++) {
      const state = await cpu.run(12).read();
      expect(await gpu.run(12).read()).toEqual(state);
      most = Math.max(most, state[0].alive);
    }
    expect(most === maxParticles).toBe(maxParticles === 50);
  });

  it('all run on the GPU if one asks for it', () => {
    leaveOutOfQuickTier();
    const systems = [family(link('death'), {}, { backend: 'gpu' }), { name: 'Other' }];
    expect(
      create('cpu', systems, {}, { backend: undefined }).systems.map(({ plan }) => plan.placement.backend),
    ).toEqual(['gpu', 'gpu', 'cpu']);
  });

  it('are refused by name when they form a cycle, or name no one system', () => {
    const back = { subEmitters: link('birth', { emitter: 'Parent' }) };
    expect(() => effectOf(family(link('death'), {}, back))).toThrow('"Parent" → "Child" → "Parent"');
    expect(() => effectOf({ name: 'Child', subEmitters: link('death') })).toThrow('"Child" → "Child"');
    expect(() => effectOf({ subEmitters: link('death') })).toThrow('no system named "Child"');
    expect(() => effectOf([{ subEmitters: link('death') }, { name: 'Child' }, { name: 'Child' }])).toThrow(
      'more than one',
    );
  });

  it('link within each copy of a branch', async () => {
    const copies = [2, 5].map((count) => family(link('death'), {}, { emission: burstOf(count) }));
    expect((await play('cpu', copies).run(61).read()).map(({ alive }) => alive)).toEqual([0, 2, 0, 5]);
  });
});
