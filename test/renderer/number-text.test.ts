import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatNumber, parseNumber } from '../../renderer/inspector/controls/number-text';

it.each([
  ['0,2', 0.2],
  ['0.2', 0.2],
  [' ,5 ', 0.5],
  ['−3,25', -3.25],
  ['0,125', 0.125],
  ['1.125', 1.125],
  ['1e5', 100000],
])('reads %j as %s', (text, value) => {
  expect(parseNumber(text)).toEqual({ value });
});

it.each(['1,000', '1,500', '100.000'])('refuses %j as ambiguous', (text) => {
  expect(parseNumber(text)).toEqual({ problem: expect.stringContaining('could mean') });
});

it.each(['', '1.000,5', '1,000,000', '1 000', '0x10', 'Infinity', '1e999', '2m'])('refuses %j', (text) => {
  expect(parseNumber(text)).toEqual({ problem: expect.stringContaining('not a number') });
});

it('reads back whatever it shows, to five digits and every whole one', () => {
  fc.assert(
    fc.property(
      fc.double({ min: -1e9, max: 1e9, noNaN: true }),
      fc.integer({ min: 0, max: 2 ** 32 }),
      (real, whole) => {
        const { value } = parseNumber(formatNumber(real)) as { value: number };
        expect(Math.abs(value - real)).toBeLessThanOrEqual(Math.abs(real) * 5e-5);
        expect(parseNumber(formatNumber(whole))).toEqual({ value: whole });
      },
    ),
    { seed: 3 },
  );
});
