import { Color } from 'three';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { EffectError } from '../../../modules/base/effect-error';
import { reload } from '../../../modules/runtime/prefab/reload';
import { FakeNode, fakeScene } from '../../support/fake-engine';
import { backends, burstOf, expectClose, useSimulations } from '../../support/simulation';

const { device } = useSimulations();
afterEach(() => vi.restoreAllMocks());

const gradient = (color: number[]) => ({ colors: [{ time: 0, color }], alphas: [{ time: 0, alpha: 1 }] });
const power = { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 };
const others = [
  { name: 'glow', type: 'color', default: [1, 0.5, 0, 1] },
  { name: 'palette', type: 'gradient', default: gradient([1, 1, 1]) },
  { name: 'player', type: 'point', default: [0, 1, 5] },
  { name: 'route', type: 'path', default: [[1, 0, 0]] },
];
const top = {
  parameters: [power, ...others],
  variants: [{ name: 'ice', values: { glow: [0, 0.5, 1, 1], power: 0.25 } }],
};

/** It reads the number on the host and in a kernel, and the colour, the gradient and the point. */
const driven = (main: object = {}) => ({
  main: { startLifetime: 2, startSpeed: { expression: '1 + power' }, startColor: { expression: 'glow' }, ...main },
  emission: { rateOverTime: { expression: 'lerp(10, 50, power)' } },
  colorOverLifetime: { color: { expression: 'palette' } },
  homing: { target: 'player', delay: 0, duration: 1.5 },
});

const nodeAt = (...position: number[]) => Object.assign(new FakeNode(), { position });
const particlesOf = async (instance: { read(): Promise<any> }) => (await instance.read())[0].particles;
const numbersOf = async (instance: { read(): Promise<any> }): Promise<number[]> =>
  (await particlesOf(instance)).flatMap(({ position, color }: any) => [...position, ...color]);

describe('an instance', () => {
  it("takes three's Color, which is linear, as the colour that it shows", async () => {
    const instance = (await fakeScene().load(driven(), top)).spawn({ parameters: { glow: new Color(0xff8040) } });
    expectClose(instance.get('glow') as readonly number[], [1, 128 / 255, 64 / 255, 1], 1e-4);
  });

  it('starts with its variant and its own values, and the next spawn with neither', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(driven(), top);
    const parameters = { power: 1, palette: gradient([1, 1, 0.5]), player: nodeAt(3, 0, 0) };
    const first = prefab.spawn({ variant: 'ice', parameters });
    frame(60);
    expect([first.variant, first.alive, (await particlesOf(first))[0].color]).toEqual(['ice', 50, [0, 0.5, 0.5, 1]]);
    first.set('power', null);
    expect(first.get('power')).toBe(0.25);
    first.variant = undefined;
    expect([first.get('power'), first.get('glow')]).toEqual([0.5, [1, 0.5, 0, 1]]);
    first.variant = 'ice';
    first.stop();
    frame(200);
    expect(prefab.pooled).toBe(1);

    const second = prefab.spawn({ position: [2, 0, 0] });
    first.set('power', 0);
    frame(60);
    expect([second.variant, second.alive, second.get('player')]).toEqual([undefined, 30, [2, 1, 5]]);
    expect((await particlesOf(second))[0].color).toEqual([1, 0.5, 0, 1]);
  });

  it('refuses bad values with the cause, and changes nothing', async () => {
    const { load } = fakeScene();
    const prefab = await load(driven(), top);
    await prefab.preload(2);
    const instance = prefab.spawn({ parameters: { route: [[1, 2, 3]] } });
    const values = () => top.parameters.map(({ name }) => instance.get(name));
    const before = values();
    for (const [name, value, message] of [
      ['heat', 1, 'there is no parameter named "heat". The effect has power, glow, palette, player, route.'],
      ['power', 1.5, 'power: must be at most 1, found 1.5.'],
      ['power', NaN, 'power: expected a number, found NaN.'],
      ['power', '1', 'power: expected a number, found the text "1".'],
      ['glow', [0, 0, 255], 'glow[2]: must be at most 1, found 255.'],
      ['palette', { colors: [] }, 'palette.colors: needs at least 1 entry.'],
      ['player', [1, 2], 'player: expected three finite numbers, a vector, or a node'],
      ['player', { x: 0, y: Infinity, z: 0 }, 'player: expected three finite numbers'],
      ['route', [[9, 9, 9], 'far'], 'route[1]: expected three finite numbers'],
      ['route', Array(65).fill([0, 0, 0]), 'route: expected a list of 1 to 64 points or nodes; found 65.'],
    ] as [string, never, string][]) {
      expect(() => instance.set(name, value)).toThrow(message);
      expect(() => prefab.spawn({ parameters: { [name]: value } })).toThrow(EffectError);
      expect(() => prefab.instantiate({ parameters: { [name]: value } })).toThrow(message);
    }
    expect(() => prefab.spawn({ variant: 'fire' })).toThrow('there is no variant named "fire". The effect has ice.');
    expect(() => (instance.variant = 'fire')).toThrow('no variant named "fire"');
    expect(() => (instance.systems[0].homing.target = 'glow')).toThrow('there is no point parameter named "glow"');
    expect([values(), instance.variant, prefab.pooled]).toEqual([before, undefined, 1]);
    const plain = await load({});
    expect(() => plain.spawn().set('power', 1)).toThrow('has no parameters or variants');
    expect(() => plain.spawn({ variant: 'ice' })).toThrow('has no parameters or variants');
  });

  it('compiles nothing for other values, shares one draw, and has bounds that reach its points', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load({ ...driven({ simulationSpace: 'world' }), homing: undefined }, top);
    const instances = Array.from({ length: 20 }, () => prefab.spawn());
    frame(10);
    const { radius } = instances[0];
    const compiled = vi.spyOn(WebAssembly, 'Module');
    instances.forEach((instance, i) => {
      instance.set('power', i / 20);
      instance.set('glow', { r: i / 20, g: 0, b: 1 });
      instance.set('palette', gradient([1, i / 20, 0]));
      instance.set('route', Array(i + 1).fill([0, 0, 1]));
    });
    expect(frame(10)[0]).toHaveLength(1);
    expect([compiled.mock.calls, instances.map((each) => each.radius)]).toEqual([[], Array(20).fill(radius)]);
    instances[0].set('route', [[0, 0, 0], nodeAt(0, 100, 0)]);
    frame();
    expect(instances[0].radius).toBeCloseTo(radius - Math.hypot(1, 5) + 100);
    // Particles may still be out there, until they have all been replaced.
    instances[0].set('route', null);
    frame(60);
    expect(instances[0].radius).toBeGreaterThan(100);
    frame(240);
    expect(instances[0].radius).toBe(radius);
  });

  it('keeps what the game has set through a restart and a reload, within the new range', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(driven(), top);
    const instance = prefab.spawn({ variant: 'ice', parameters: { power: 1, player: [1, 2, 3] } });
    frame(5);
    instance.restart();
    const parameters = [{ ...power, max: 0.75 }, ...others, { name: 'heat', type: 'number', default: 4 }];
    const variants = [{ name: 'ice', values: { glow: [0, 0, 1, 1] } }];
    await reload(prefab, await load(driven(), { parameters, variants }), false);
    frame(60);
    const values = ['power', 'glow', 'player', 'heat'].map((name) => instance.get(name));
    expect([values, instance.alive]).toEqual([[0.75, [0, 0, 1, 1], [1, 2, 3], 4], 40]);
  });
});

describe('a point that follows a node', () => {
  const stuck = (simulationSpace: string) => ({
    main: { loop: false, startLifetime: 10, simulationSpace },
    emission: burstOf(1),
    homing: { target: 'player', delay: 0, duration: 0.05, onArrival: 'stay' },
  });

  it.each([
    ['local', false, 0],
    ['world', true, 0],
    ['world', false, 100_000],
    ['local', true, 100_000],
  ])('is met in %s space, right-handed: %s, %s m out', async (space, isRightHanded, far) => {
    const { load, frame } = fakeScene(isRightHanded);
    const [node, prefab] = [nodeAt(far, 0, 0), await load(stuck(space), top)];
    const instance = prefab.spawn({ position: [far, 1, 1], parameters: { player: node } });
    frame(10);
    node.position = [far + 1.001, 2, 3];
    frame(1);
    expect(instance.get('player')).toEqual(node.position);
    expectClose((await particlesOf(instance))[0].position, node.position, 1e-4);
  });

  it('stays where the node was when that is disposed of', async () => {
    const { load, frame, effects } = fakeScene();
    const node = nodeAt(1, 2, 3);
    (await load(stuck('world'), top)).spawn({ parameters: { player: node } });
    frame(10);
    vi.spyOn(effects.adapter, 'isNode').mockReturnValue(false);
    node.position = [0, 0, 0];
    expectClose(frame(10)[0][0].places[0], [1, 2, 3]);
  });

  it('gives the same particles at any frame rate, on both back ends', async () => {
    const played = [];
    for (const [backend, fps] of [...backends.map((each) => [each, 60] as const), ['cpu', 24], ['cpu', 144]] as const) {
      const { load } = fakeScene(false, backend === 'gpu' ? device() : undefined);
      const [node, prefab] = [nodeAt(0, 0, 0), await load({ ...driven(), backend }, top)];
      const instance = prefab.instantiate({ manualClock: true, parameters: { player: node } });
      expect(instance.systems[0].backend).toBe(backend);
      instance.play();
      for (let i = 1; i <= fps; i++) {
        node.position = [(8 * i) / fps, 0, (2 * i) / fps];
        instance.advance(1 / fps);
        if (i === fps / 2) instance.set('power', 1);
      }
      played.push(await numbersOf(instance));
      prefab.dispose();
    }
    expect(played[0]).toHaveLength(7 * 40);
    expect(played[1]).toEqual(played[0]);
    for (const other of played.slice(2)) expectClose(other, played[0]);
  });
});

describe('changes over time', () => {
  /** Called before each frame. */
  function drive(instance: any, node: FakeNode, frame: number) {
    node.position = [Math.sin(frame / 5), frame / 20, 0];
    if (frame === 2) instance.set('player', node);
    if (frame === 3) instance.set('power', 1);
    if (frame === 20) instance.variant = 'ice';
    if (frame === 30) instance.set('palette', gradient([0, 1, 0]));
    if (frame >= 40) instance.set('player', [frame / 10, 0, 0]);
  }

  it('are replayed by a seek', async () => {
    const instance = (await fakeScene().load(driven(), top)).instantiate({ manualClock: true, record: true });
    const node = nodeAt(0, 0, 0);
    const states = [];
    instance.set('power', 0.75);
    instance.play();
    for (let i = 0; i < 50; i++) {
      drive(instance, node, i);
      instance.advance(1 / 40);
      if (i % 2 === 1) states.push({ time: instance.time, numbers: await numbersOf(instance) });
    }
    for (const { time, numbers } of [states[12], states[0], states[24], states[7], states[21]]) {
      instance.seek(time);
      expect(await numbersOf(instance)).toEqual(numbers);
    }
    instance.seek(0.05);
    expect([instance.get('power'), instance.variant]).toEqual([0.75, undefined]);
  });

  it('wait their turn behind a prewarm', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(driven({ prewarm: true, duration: 20 }), top);
    const [late, prompt] = [prefab.instantiate(), prefab.instantiate({ manualClock: true })];
    const node = nodeAt(0, 0, 0);
    for (const instance of [late, prompt]) instance.play();
    // Each frame then has time for only a step or two of the prewarm.
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 2));
    for (let i = 0; i < 50; i++) {
      for (const instance of [late, prompt]) drive(instance, node, i);
      frame();
      prompt.advance(1 / 60);
    }
    expect(late.time).toBe(0);
    clock.mockRestore();
    expect(await numbersOf(late)).toEqual(await numbersOf(prompt));
  });

  it('act at the same steps out of view', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load({ ...driven({ cullingMode: 'alwaysSimulate' }), homing: undefined }, top);
    const [seen, unseen] = [0, 64].map((x) => prefab.spawn({ seed: 1, position: [x, 0, 0] }));
    for (let i = 0; i < 100; i++) {
      if (i % 23 === 0) for (const instance of [seen, unseen]) instance.set('power', i / 100);
      frame();
    }
    expect([seen.culled, unseen.culled]).toEqual([false, true]);
    const speeds = async (instance: typeof seen) => (await particlesOf(instance)).map(({ velocity }: any) => velocity);
    expect(await speeds(unseen)).toEqual(await speeds(seen));
  });
});
