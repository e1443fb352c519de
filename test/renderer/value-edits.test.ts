import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluateCurve, evaluateKeys } from '../../modules/fields/curves';
import { schemaOf } from '../../modules/fields/schema';
import { validate } from '../../modules/fields/validate';
import { curveMode, gradientMode, ramp } from '../../modules/fields/values';
import { stack } from '../../modules/stack/stack';
import { gradientModes, toGradientMode } from '../../renderer/inspector/controls/color/gradient-modes';
import { curveModes, toCurveMode } from '../../renderer/inspector/controls/curve/curve-modes';
import {
  curvePresets,
  fitPreset,
  insertKey,
  moveKey,
  setSlope,
} from '../../renderer/inspector/controls/curve/key-edits';
import { anyCurve, anyGradient } from './arbitraries';

const { startSize, startColor } = stack.main.fields;

describe('changing mode', () => {
  it('turns any number value into a legal one of every mode', () => {
    fc.assert(
      fc.property(anyCurve(fc.nat(1000)), fc.constantFrom(...curveModes), (value, mode) => {
        expect(curveMode(validate(schemaOf(startSize), toCurveMode(value, mode, startSize)))).toBe(mode);
      }),
      { seed: 4, numRuns: 500 },
    );
  });

  it('turns any colour value into a legal one of every mode', () => {
    fc.assert(
      fc.property(anyGradient, fc.constantFrom(...gradientModes), (value, mode) => {
        expect(gradientMode(validate(schemaOf(startColor), toGradientMode(value, mode)))).toBe(mode);
      }),
      { seed: 5, numRuns: 500 },
    );
  });

  it.each(curveModes)('leaves a constant playing the same as %s', (mode) => {
    expect(evaluateCurve(toCurveMode(3, mode, startSize), 0.4, 0.7)).toBe(3);
  });

  it.each(['curve', 'twoCurves'] as const)('brings a range back from %s', (mode) => {
    const range = { min: 2, max: 5 };
    expect(toCurveMode(toCurveMode(range, mode, startSize), 'twoConstants', startSize)).toEqual(range);
  });

  it('keeps keys, multiplier and wrapping through two curves', () => {
    const value = { curve: curvePresets.Pop, multiplier: 4, postWrapMode: 'loop' } as const;
    expect(toCurveMode(toCurveMode(value, 'twoCurves', startSize), 'curve', startSize)).toEqual(value);
  });

  it.each(['gradient', 'twoGradients', 'randomColor'] as const)('brings two colours back from %s', (mode) => {
    const colors = { min: [1, 0.5, 0, 1], max: [0, 0.25, 1, 0.5] } as const;
    expect(toGradientMode(toGradientMode(colors, mode), 'twoColors')).toEqual(colors);
  });
});

describe('curve keys', () => {
  it('keep the shape when one is added on the curve', () => {
    const before = curvePresets.Decay;
    const { keys, index } = insertKey(before, 0.4, evaluateKeys(before, 0.4));
    expect(index).toBe(1);
    for (const time of [0.1, 0.3, 0.6, 0.9])
      expect(evaluateKeys(keys, time)).toBeCloseTo(evaluateKeys(before, time), 3);
  });

  it('stay in order when one is dragged past another', () => {
    expect(moveKey(curvePresets.Bell, 0, 0.9, 2).map(({ time }) => time)).toEqual([0.5, 0.5, 1]);
  });

  it('turn both slopes together until they are set apart', () => {
    const together = setSlope(curvePresets.Bell, 1, 'out', 2, false);
    expect(together[1]).toMatchObject({ inSlope: 2, outSlope: 2 });
    const apart = setSlope(setSlope(together, 1, 'out', 3, true), 1, 'in', -1, false);
    expect(apart[1]).toMatchObject({ inSlope: -1, outSlope: 3 });
  });

  it('keep their height under a preset', () => {
    expect(evaluateKeys(fitPreset(curvePresets['Ease in'], ramp(40, 10)), 0.5)).toBeCloseTo(10);
  });
});
