import { describe, expect, it } from 'vitest';
import type { Effect } from '../../modules/format/effect';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { crossoverText, winnerAt } from '../../renderer/tools/compare/crossover';
import { factorFor, peakOf, withLoad } from '../../renderer/tools/compare/load';
import { isHopeless, sweep, type SweepPoint, type Trial } from '../../renderer/tools/compare/sweep';
import { mostParticlesRead, readVerdict, verdictText } from '../../renderer/tools/compare/verdict';
import { effectOf } from '../support/simulation';

const fountain = (main = {}) => effectOf({ main: { startLifetime: 1, ...main }, emission: { rateOverTime: 100 } });

function playedTo(effect: Effect, seconds: number): EffectSimulation {
  const simulation = new EffectSimulation(effect);
  simulation.seek(seconds);
  return simulation;
}

describe('the load', () => {
  it('reaches the count that was asked for, past Max Particles, covering the same area', () => {
    const effect = fountain();
    const loaded = withLoad(effect, 1e6 / peakOf(effect).peak);
    expect(playedTo(loaded, 1.5).alive / 1e6).toBeCloseTo(1, 1);
    expect(loaded.systems[0].main.startSize).toBeCloseTo(0.01, 3);
    expect(effect).toEqual(fountain());
  });

  it('multiplies sub-emitted particles once, and counts them', () => {
    const burst = (count: number) => ({ rateOverTime: 0, bursts: [{ count }] });
    const effect = effectOf({
      main: { startLifetime: 0.1, loop: false },
      emission: burst(4),
      subEmitters: { subEmitters: [{ type: 'death', emitter: 'Child' }] },
      children: [{ name: 'Child', main: { loop: false }, emission: burst(25) }],
    });
    expect([peakOf(effect).peak, playedTo(withLoad(effect, 50), 1).alive]).toEqual([100, 5000]);
  });

  it('is refused for an effect that emits nothing', () => {
    expect(() => factorFor(1000, peakOf(effectOf({})).peak)).toThrow('emits nothing by itself');
  });
});

describe('the verdict', () => {
  const judge = (a: Effect, b: Effect) => readVerdict([playedTo(a, 0.5)], [playedTo(b, 0.5)]);

  it('agrees on equal states, and counts the particles that are apart', async () => {
    expect(verdictText(await judge(fountain(), fountain()))).toBe('At 0.50 s the back ends agree on 50 particles.');
    const verdict = await judge(fountain(), fountain({ startSize: 1.01 }));
    expect(verdictText(verdict)).toBe('At 0.50 s the back ends differ in 1 of 1 systems.');
    expect(verdict.systems[0].particles).toMatchObject({ unmatched: 0, apart: 50, largest: { position: 0 } });
  });

  it('finds the one instance that differs among several', async () => {
    const side = (...effects: Effect[]) => effects.map((effect) => playedTo(effect, 0.5));
    const { systems } = await readVerdict(side(fountain(), fountain()), side(fountain(), fountain({ startSize: 2 })));
    expect(systems).toMatchObject([
      { alive: [100, 100], agrees: false, particles: { apart: 50, largest: { size: 1 } } },
    ]);
  });

  it('says so when there are too many to compare one by one', async () => {
    const crowd = withLoad(fountain(), mostParticlesRead / 40);
    expect(verdictText(await judge(crowd, crowd))).toMatch(/both count 250,000 particles.*only counts/);
  });
});

describe('the sweep', () => {
  const timed = (...gpu: number[]) =>
    gpu.map((time, i) => ({ instances: 1, count: 1000 * 10 ** i, cpu: 0.01 * 10 ** i, gpu: time }));

  it.each([
    [timed(0.4, 0.4, 0.4, 0.5), 'the GPU starts to win at about 40K particles on this machine.'],
    [timed(0.001, 0.4, 0.4), 'the GPU starts to win at about 40K particles on this machine.'],
    [timed(0.005, 0.01), 'the GPU is faster already at 1K particles, the fewest timed.'],
    [
      [...timed(1, 2), { instances: 1, count: 1e5, cpu: 9 }],
      'the CPU is still faster at 10K particles, the most timed on both.',
    ],
    [[], 'no count was timed on both back ends.'],
  ])('finds where the GPU stays ahead (%#)', (points, text) => {
    expect(crossoverText(points, 1, 'gpu')).toBe(`With one instance, ${text}`);
  });

  it('never calls a software adapter a GPU', () => {
    expect(crossoverText(timed(0.4, 0.4, 0.4), 1, 'software')).toContain('the software adapter starts');
  });

  /** On a CPU that takes 1 ms for 20,000 particles, and a GPU that takes 2 ms for any number. */
  async function run(pointsWanted = Infinity) {
    const cancel = new AbortController();
    const seen = { points: [] as readonly SweepPoint[], progress: [] as number[] };
    const report = (points: readonly SweepPoint[], progress: number) => {
      seen.points = points;
      seen.progress.push(progress);
      if (points.length >= pointsWanted) cancel.abort();
    };
    const timeFrame = async ({ effect, instances, backend }: Trial) =>
      backend === 'gpu' ? 2 : (instances * Number(effect.systems[0].emission.rateOverTime)) / 20_000;
    await sweep(fountain(), { backends: ['cpu', 'gpu'], timeFrame }, { signal: cancel.signal, report });
    return seen;
  }

  it('finds the crossing for each number of instances, and gives up on a back end that has fallen behind', async () => {
    const { points } = await run();
    const at = (instances: number, count: number) =>
      points.find((p) => p.instances === instances && p.count === count)!;
    expect([1, 100].map((instances) => crossoverText(points, instances, 'gpu'))).toEqual([
      'With one instance, the GPU starts to win at about 40K particles on this machine.',
      'With 100 instances, the GPU starts to win at about 400 particles each on this machine.',
    ]);
    expect([winnerAt(at(10, 1000), points), winnerAt(at(1000, 1000), points), at(10, 1e6)]).toEqual([
      { backend: 'cpu', ratio: expect.closeTo(4) },
      { backend: 'gpu', ratio: expect.closeTo(25) },
      undefined,
    ]);
    const slow = { instances: 1, count: 10, cpu: 60 };
    expect([isHopeless([slow], at(10, 100), 'cpu'), winnerAt({ instances: 1, count: 30, gpu: 1 }, [slow])]).toEqual([
      true,
      { backend: 'gpu' },
    ]);
  });

  it('reports rising progress, and stops when cancelled', async () => {
    const { progress } = await run();
    expect([progress, progress.at(-1)]).toEqual([progress.toSorted((a, b) => a - b), 1]);
    expect((await run(1)).points).toHaveLength(1);
  });
});
