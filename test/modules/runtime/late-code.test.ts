import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { EffectError } from '../../../modules/base/effect-error';
import { runtimeCode } from '../../../modules/runtime/needed-code';
import { loadAllCode, loadExpressions } from '../../../modules/simulation/needed-code';
import { behaviors } from '../../../modules/stack/behaviors';
import { fakeScene } from '../../support/fake-engine';
import { randomSystem } from '../../support/random-effects';
import { stackEntries } from '../../../modules/stack/stack';

const loadedParts = () => runtimeCode.map(([code]) => code).filter(({ loaded }) => loaded);
const unload = () => runtimeCode.forEach(([code]) => (code.loaded = undefined));
beforeEach(unload);
afterEach(() => (vi.restoreAllMocks(), loadAllCode(runtimeCode)));

const plain = { main: { startLifetime: 1 }, emission: { rateOverTime: 60 }, colorOverLifetime: {} };
const colors = [
  { time: 0, color: [1, 0, 0] },
  { time: 1, color: [0, 0, 1] },
];
const perceptual = { gradient: { mode: 'perceptualBlend', colors, alphas: [{ time: 0, alpha: 1 }] } };
const wall = [{ shape: 'box', position: [0, 0, 1], size: [9, 9, 1] }];

describe('loading an effect', () => {
  it('fetches nothing for a plain one, until it has been preloaded', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(plain);
    prefab.spawn();
    expect(frame(10)[0][0].places.length).toBeGreaterThan(0);
    expect(loadedParts()).toEqual([]);
    await prefab.preload();
    await expect.poll(() => behaviors.collision!.loaded).toBeDefined();
  });

  it('fetches all that each module and random systems use', async () => {
    const shapes = [{ shapeType: 'boxEdge' }, { arcMode: 'loop' }, { arcMode: 'burstSpread' }].map((shape) => ({
      shape,
    }));
    const blends = [{ main: { startColor: perceptual } }, { trails: { colorOverTrail: perceptual } }];
    const layers = [{ wrap: 'clamp' }, { ramp: { color: perceptual } }, { rim: { color: perceptual } }];
    const effects = [
      ...stackEntries.map(([name]) => ({ [name]: {} })),
      ...shapes,
      ...blends,
      ...layers.map((material) => ({ material })),
      { renderer: { renderMode: 'mesh' } },
      ...fc.sample(randomSystem, 4),
    ];
    for (const systems of effects) {
      unload();
      const { load, frame } = fakeScene();
      const prefab = await load(systems);
      const instance = prefab.spawn();
      frame(3);
      expect(instance.playing).toBe(true);
      prefab.dispose();
    }
  });

  it('fails with the cause if its code cannot be had', async () => {
    vi.spyOn(behaviors.noise!, 'load').mockRejectedValue(new EffectError('offline'));
    await expect(fakeScene().load({ noise: {} })).rejects.toThrow('offline');
  });
});

describe('a write that needs code', () => {
  it.each<[string, (system: any) => void]>([
    ['noise', ({ noise }) => Object.assign(noise, { enabled: true, strength: 3 })],
    ['collision', ({ collision }) => Object.assign(collision, { colliders: wall, enabled: true })],
    ['trails', ({ trails }) => Object.assign(trails, { enabled: true, dieWithParticles: false })],
    ['lights', ({ lights }) => Object.assign(lights, { enabled: true, ratio: 1 })],
    ['sorting', ({ renderer }) => (renderer.sortMode = 'distance')],
    ['a layer', ({ material }) => (material.uv = { offsetX: { min: 0, max: 1 } })],
    ['a lit material', ({ material }) => (material.lit = true)],
    ['a perceptual blend', ({ colorOverLifetime }) => (colorOverLifetime.color = perceptual)],
    ['a large system', ({ main }) => (main.maxParticles = 30_000)],
    [
      'a sub-emitter',
      (system) => {
        Object.assign(system.subEmitters, { subEmitters: [{ type: 'manual', emitter: 'Child' }], enabled: true });
        system.triggerSubEmitter(0);
      },
    ],
  ])('gives what it would have with the code at hand: %s', async (_, write) => {
    async function play(isLate: boolean) {
      const { load, frame, warnings } = fakeScene();
      const child = { name: 'Child', emission: { rateOverTime: 0, bursts: [{ count: 2 }] } };
      const instance = (await load({ ...plain, children: [child] })).spawn();
      frame(7, 1 / 50);
      write(instance.systems[0]);
      for (let i = 0; i < 9; i++) {
        instance.root.position = [i / 10, 0, 0];
        instance.systems[0].emission.rateOverTime = 60 + 10 * i;
        frame(1, 1 / 50);
      }
      expect(instance.time < 0.2).toBe(isLate);
      await instance.whenReady();
      return { draws: frame(3), state: await instance.read(), warnings };
    }
    expect(await play(true)).toEqual(await play(false));
  });

  it('reads back at once, and is refused at once if it is bad', async () => {
    const [system] = (await fakeScene().load(plain)).spawn().systems;
    system.subEmitters.enabled = true;
    expect(system.subEmitters.enabled).toBe(true);
    expect(() => (system.subEmitters.subEmitters = [{ emitter: 'Nobody' }] as any)).toThrow('no system named "Nobody"');
  });

  it('never plays a faulty text, and throws at once after loadExpressions', async () => {
    const { load, frame, warnings } = fakeScene();
    const prefab = await load({ ...plain, name: 'Sparks' });
    const [edited, other] = [prefab.spawn({ seed: 1 }), prefab.spawn({ seed: 1 })];
    const [{ main, script }] = edited.systems;
    const writes = [() => (main.startSpeed = { expression: '2 * powr' }), () => (script.update = 'size = ')];
    for (const write of writes) write();
    frame(5);
    expect(await edited.read()).toEqual(await other.read());
    expect([main.startSpeed, script.update, warnings]).toEqual([
      5,
      '',
      [
        expect.stringContaining('main.startSpeed: column 5: unknown name "powr"'),
        expect.stringContaining('script.update: column 7: '),
      ],
    ]);
    unload();
    await loadExpressions();
    for (const write of writes) expect(write).toThrow(/column \d/);
  });

  it('is undone with a warning if the code cannot be had, and the effect plays on', async () => {
    vi.spyOn(behaviors.noise!, 'load').mockRejectedValue(new EffectError('offline'));
    const { load, frame, warnings } = fakeScene();
    const prefab = await load({ ...plain, name: 'Sparks' });
    const [edited, other] = [prefab.spawn({ seed: 1 }), prefab.spawn({ seed: 1 })];
    edited.systems[0].noise.enabled = true;
    for (const { systems } of [edited, other]) systems[0].main.startSpeed = 2;
    frame(5);
    expect(await edited.read()).toEqual(await other.read());
    expect([edited.systems[0].noise.enabled, warnings]).toEqual([
      false,
      ['A write to "Sparks" has been undone. offline'],
    ]);
  });
});
