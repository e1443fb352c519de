import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { babylonCode } from '../../../modules/babylon/needed-code';
import { forecastOf } from '../../../modules/compiler/forecast/forecast-of';
import type { Field } from '../../../modules/fields/fields';
import { curveMode, gradientMode } from '../../../modules/fields/values';
import type { CpuStream } from '../../../modules/simulation/cpu/cpu-stream';
import type { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { writeCode } from '../../../modules/simulation/needed-code';
import { tunePlan } from '../../../modules/simulation/plan/compilation';
import { stackEntries } from '../../../modules/stack/stack';
import { fakeScene } from '../../support/fake-engine';
import { randomSystem, randomWorld, valueFor } from '../../support/random-effects';
import { randomParameters, randomScriptedSystem } from '../../support/random-expressions';
import { backends, handlesOf, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const quick = await writeCode.load();
const general = { writeInPlace: () => false };
afterEach(() => void (writeCode.loaded = quick));

const numericKinds = ['number', 'vector', 'range', 'color', 'curve', 'gradient'];
const numericFields = stackEntries.flatMap(([module, { fields }]) =>
  Object.entries(fields).flatMap(([name, field]) => (numericKinds.includes(field.kind) ? { module, name, field } : [])),
);

const modeOf = ({ kind }: Field, value: any) =>
  kind === 'curve' ? curveMode(value) : kind === 'gradient' ? gradientMode(value) : '';

/** Makes a write by one path, and gives its complaint, if any. */
function writeBy(code: typeof quick, write: () => void) {
  writeCode.loaded = code;
  try {
    write();
  } catch (error) {
    return (error as Error).message;
  }
}

/** All that a write may have changed, short of the particles. */
function stateOf({ systems, plan, bounds }: EffectSimulation) {
  const plans = systems.map(({ plan: { system, schedule, settings, feeds, awaitsMovers, hitsWorld }, hasStrayed }) => ({
    ...{ system, schedule, awaitsMovers, hitsWorld, hasStrayed },
    words: settings.ints.join(),
    feeds: feeds.map(({ settings }) => settings),
  }));
  const { peaks, memory, radius } = bounds.forecast;
  return JSON.stringify([plans, plan.all.map(({ system }) => system), peaks, memory, radius, bounds.radius]);
}

function expectSame([a, b]: string[], what: string) {
  if (a !== b) expect(JSON.parse(a), what).toEqual(JSON.parse(b));
}

/** A spawn in a scene of its own. */
async function sideOf(code: typeof quick, system: object, top: object) {
  const scene = fakeScene();
  const prefab = await scene.load(system, top);
  const instance = prefab.spawn({ world: randomWorld });
  const [{ simulation }] = scene.effects.instances;
  await simulation.backlog.whenDone();
  function frame(seconds: number) {
    instance.root.position[0] += seconds;
    const draws = scene.effects.drawsFor(scene.cameras[0], seconds);
    const { floats, length } = scene.effects.batcher.table;
    const words = draws.map(({ records, values }) => [(records as CpuStream).view().join(), values?.floats.join()]);
    return JSON.stringify([words, floats.subarray(0, 4 * length).join(), scene.lights]);
  }
  return { code, scene, prefab, instance, simulation, frame };
}

/** Models and files are not there to load. */
const plain = (system: any): object => ({
  ...system,
  main: { ...system.main, maxParticles: 100, prewarm: false, cullingMode: 'alwaysSimulate' },
  emission: { ...system.emission, enabled: true, rateOverTime: 60 },
  shape: {
    ...system.shape,
    useTexture: false,
    ...(/mesh|dissolve/i.test(system.shape.shapeType) && { shapeType: 'cone' }),
  },
  renderer: { ...system.renderer, enabled: true, renderMode: 'billboard' },
  material: {},
  trailMaterial: { enabled: false },
  children: system.children.map(plain),
});

describe('a write in place', () => {
  it.each([
    ['stacks', randomSystem, {}, 3],
    ['scripts', randomScriptedSystem, { parameters: randomParameters }, 3],
  ])('gives what a new plan gives, for random %s', async (_, systems, top, count) => {
    let [inPlace, alive] = [0, 0];
    for (const [seed, system] of fc.sample<any>(systems, count).entries()) {
      const made = plain({ children: [], shape: {}, ...system });
      const sides = [await sideOf(quick, made, { ...top, seed }), await sideOf(general, made, { ...top, seed })];
      const { simulation } = sides[0];
      const given = simulation.plan;
      const untouched = () => JSON.stringify(given.systems.map(({ system, settings }) => [system, settings.ints]));
      const before = untouched();
      const rolls = fc.sample(fc.noBias(fc.nat(9999)), { numRuns: 60, seed });
      for (const [turn, roll] of rolls.entries()) {
        const index = turn % simulation.systems.length;
        const was: any = simulation.plan.systems[index].system;
        const fields = numericFields.filter(({ module }) => was[module].enabled && module !== 'material');
        const { module, name, field } = fields[roll % fields.length];
        const values = fc.sample(valueFor(field), { numRuns: 12, seed: roll });
        // Another mode builds kernels, which is slow.
        const alike = values.find((value) => modeOf(field, value) === modeOf(field, was[module][name]));
        if (alike === undefined && turn % 8 > 0) continue;
        const value = turn === 48 ? values[0] : (alike ?? values[0]);
        const what = `${module}.${name} = ${JSON.stringify(value)}, in turn ${turn} of effect ${seed}`;
        const { plan } = simulation;
        const complaints = sides.map(({ code, instance }) =>
          writeBy(code, () => ((instance.systems[index] as any)[module][name] = value)),
        );
        expect(complaints[0], what).toBe(complaints[1]);
        if (simulation.plan === plan && !complaints[0]) {
          inPlace++;
          const needs = (system: any) => babylonCode.map(([, isNeededBy]) => isNeededBy(system)).join();
          if (field.kind !== 'gradient') expect(needs(plan.systems[index].system), what).toBe(needs(was));
        }
        expectSame(
          sides.map(({ simulation }) => stateOf(simulation)),
          what,
        );
        if (turn === 30) for (const { instance } of sides) instance.systems[0].emit({ startSize3D: [1, 2, 3] }, 2);
        if (turn === 50) for (const { instance } of sides) instance.restart();
        if (roll % 3 > 0) continue;
        expectSame(
          sides.map(({ frame }) => frame(turn % 20 === 0 ? 0.1 : 0.03)),
          what,
        );
        if (!sides[0].simulation.playing) break;
        const states = await Promise.all(sides.map(async ({ simulation }) => JSON.stringify(await simulation.read())));
        expectSame(states, what);
        alive += simulation.alive;
      }
      const [{ radius, memory }, afresh] = [simulation.plan.forecast, forecastOf(simulation.effect)];
      expect([radius, memory]).toEqual([afresh.radius, afresh.memory]);
      expect(untouched()).toBe(before);
      for (const { prefab } of sides) prefab.dispose();
    }
    expect(inPlace).toBeGreaterThan(20 * count);
    expect(alive).toBeGreaterThan(50 * count);
  });

  const fountain = {
    main: { startLifetime: 0.5, startSize: { curve: keys([0, 1], [1, 2]) } },
    emission: { rateOverTime: 60 },
  };

  it.each(backends)('leaves the steps before it as they were, on the %s', async (backend) => {
    const states = [];
    for (const code of [quick, general]) {
      writeCode.loaded = code;
      const player = play(backend, fountain);
      const [{ main }] = handlesOf(player);
      for (let i = 1; i <= 6; i++) {
        main.startSpeed = i;
        if (i % 3 === 0) main.startSize = { curve: keys([0, i], [0.5, 1], [1, 2]) };
        player.run(2);
      }
      states.push(await player.particles());
    }
    expect(new Set(states[0].map(({ velocity }) => Math.round(Math.hypot(...velocity)))).size).toBe(6);
    expect(states[0]).toEqual(states[1]);
  });

  it('reaches the tables of a large system, which its vertex stage reads', async () => {
    const size = (end: number) => ({ curve: keys([0, 1], [1, end]) });
    const large = { main: { maxParticles: 50_000 }, sizeOverLifetime: { size: size(1) } };
    const frames = [];
    for (const code of [quick, general]) {
      const { scene, instance, frame } = await sideOf(code, large, {});
      scene.effects.batcher.mostShared = 0;
      frames.push(
        [2, 3, 4].map((end) => {
          writeBy(code, () => (instance.systems[0].sizeOverLifetime.size = size(end)));
          return frame(0.1);
        }),
      );
    }
    expect(frames[0]).toEqual(frames[1]);
  });

  it('lets the bounds shrink once the faster particles have gone', () => {
    const player = play('cpu', fountain);
    const [{ main }] = handlesOf(player);
    const { radius } = player.run(5);
    for (const speed of [6, 50, 5]) main.startSpeed = speed;
    expect(player.run(5).radius).toBeGreaterThan(radius + 20);
    expect(player.run(60).radius).toBe(radius);
  });

  it('changes nothing if it passes a limit', () => {
    const player = play('cpu', fountain);
    const [{ emission }] = handlesOf(player);
    emission.rateOverTime = 30;
    const before = stateOf(player);
    expect(() => (emission.rateOverTime = 1e9)).toThrow('births in a step');
    expect(stateOf(player)).toBe(before);
  });

  it('does not reach an effect that has been read, or a plan that has been tuned', async () => {
    const player = play('cpu', fountain);
    const [{ main }] = handlesOf(player);
    main.startSpeed = 1;
    const { effect } = player;
    await tunePlan(player.edited.share(), 2000);
    main.startSpeed = 2;
    main.startSpeed = 3;
    expect(player.effect.systems[0].main.startSpeed).toBe(3);
    player.update(effect);
    player.restart();
    expect(Math.hypot(...(await player.run(2).particles())[0].velocity)).toBeCloseTo(1);
  });
});
