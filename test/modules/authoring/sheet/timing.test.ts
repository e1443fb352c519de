import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sheetOptionsOf } from '../../../../main/cli/commands/sheet-options';
import { bakeable } from '../../../../modules/authoring/sheet/bakeable';
import { formatNotes, Report } from '../../../../modules/base/report';
import { endlessSpan, gridOf, isContinuous, planFrames } from '../../../../modules/authoring/sheet/timing';
import { burstOf, effectOf } from '../../../support/simulation';

describe('the span of an endless effect', () => {
  const fire = { main: { startLifetime: { min: 1, max: 3 }, startDelay: 0.5 }, emission: {} };
  const pulse = { main: { duration: 0.8, startLifetime: 1 }, emission: burstOf(5) };

  it('starts once the first particles have died, unless it is prewarmed or does not loop', () => {
    expect(endlessSpan(effectOf(fire), true)).toEqual({ start: 3.5, duration: 3 });
    expect(endlessSpan(effectOf({ ...fire, main: { ...fire.main, prewarm: true } }), true)!.start).toBe(0);
    expect(endlessSpan(effectOf(fire), false)!.start).toBe(0);
  });

  it('is one turn of a system with bursts, from the start of a turn', () => {
    expect(endlessSpan(effectOf(pulse), true)).toEqual({ start: 1.6, duration: 0.8 });
    expect([pulse, fire].map((system) => isContinuous(effectOf(system)))).toEqual([false, true]);
  });

  it('goes by the values that a sheet is baked with, whose report names its signals and cues', () => {
    const parameters = [{ name: 'seconds', type: 'number', default: 1.5, min: 0, max: 9 }];
    const main = { startLifetime: { expression: 'seconds' }, startOn: 'go', stopOn: 'end' };
    const top = { parameters, signals: [{ name: 'go', time: 1 }], cues: [{ name: 'boom', time: 0 }] };
    const report = new Report();
    const baked = bakeable(effectOf({ main, emission: {} }, top), sheetOptionsOf({}), report);
    expect(endlessSpan(baked, true)!.start).toBeCloseTo(2.5, 4);
    expect(formatNotes(report.notes)).toMatch(/signal end, which has no time.*cues: boom.*signal go is fixed at 1 s/s);
  });

  it('takes no account of the loops of sub-emitters and of systems that are off', () => {
    const subEmitters = { subEmitters: [{ emitter: 'Tail' }] };
    const rocket = { main: { loop: false }, emission: burstOf(1), subEmitters, children: [{ name: 'Tail', ...fire }] };
    expect(endlessSpan(effectOf([rocket, { ...fire, active: false }]), true)).toBeUndefined();
  });
});

it.each([
  [{}, { start: 1, frames: 31, fps: 30 }],
  [{ loop: true }, { start: 1, frames: 30, fps: 30 / 1.01 }],
  [
    { fps: 10, start: 0 },
    { start: 0, frames: 11, fps: 10 },
  ],
  [
    { frames: 8, duration: 2 },
    { start: 1, frames: 8, fps: 4 },
  ],
  [
    { frames: 8, fps: 12 },
    { start: 1, frames: 8, fps: 12 },
  ],
  [
    { size: [1024, 1024], duration: 2 },
    { start: 1, frames: 16, fps: 8 },
  ],
])('%j plans %j', (flags, plan) => {
  expect(planFrames({ start: 1, duration: 1.01 }, sheetOptionsOf(flags as any))).toEqual(plan);
});

it('lays out every count of frames that fits in 8192 pixels a side, and refuses the rest', () => {
  const side = fc.integer({ min: 1, max: 2048 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 200 }), side, side, (frames, width, height) => {
      if (frames > Math.floor(8192 / width) * Math.floor(8192 / height)) {
        return void expect(() => gridOf(frames, { width, height })).toThrow('more than the limit');
      }
      const grid = gridOf(frames, { width, height });
      expect(grid.columns * grid.rows).toBeGreaterThanOrEqual(frames);
      expect(Math.max(grid.width, grid.height)).toBeLessThanOrEqual(8192);
    }),
    { seed: 3, numRuns: 500 },
  );
});
