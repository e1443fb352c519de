import { expect, it } from 'vitest';
import { withNumbersInlined } from '../../tools/build/inline-numbers/inline';

const run = async (code: string) => (await import(`data:text/javascript,${encodeURIComponent(code)}`)).result;

it('writes out constant numbers, and leaves variables, exports and names that hide them', async () => {
  const code = `
    var third = 1 / 3; var minus = -2; var counted = 0; var set = 0; var unpacked = 0; var short = 4; var shared = 5;
    counted++; set ||= 7; [{ a: unpacked }] = [{ a: 8 }];
    var hides = (third) => third + { minus: 1 }.minus;
    var result = [6 / third, minus ** 2, hides(10), counted, set, unpacked, { short }, shared];
    export { result, shared };`;
  const inlined = withNumbersInlined(code);
  expect(inlined).not.toMatch(/var (third|minus)/);
  expect(await run(inlined)).toEqual([18, 4, 11, 1, 7, 8, { short: 4 }, 5]);
});
