import fc from 'fast-check';
import { expect, it } from 'vitest';
import { offsetOf, parseJson, TextError } from '../../../modules/format/json-text';

function faultOf(text: string) {
  try {
    parseJson(text);
  } catch (error: any) {
    expect(error).toBeInstanceOf(TextError);
    return `${error.offset}: ${error.message}`;
  }
}

it.each([
  ['{"a" 1}', '5: not valid JSON: colon expected.'],
  ['{"a": 1 "b": 2}', '8: not valid JSON: comma or } expected.'],
  ['[1, 2}', '5: not valid JSON: comma or ] expected.'],
  ['[1,]', '3: not valid JSON: it allows no comma before ].'],
  ['[.5]', '1: not valid JSON: value expected, found .5.'],
  ["{'a': 1}", '1: not valid JSON: property name expected, in double quotes.'],
  ['{"a": 0,5}', '8: not valid JSON: property name expected; a decimal takes a point, not a comma.'],
  ['{ // sparks\n}', '2: not valid JSON: it allows no comments.'],
  ['["art\\glow.png"]', '1: not valid JSON: this text has a bad escape, a tab or a line break, or no closing quote.'],
  ['["open,\n"b"]', '1: not valid JSON: this text has a bad escape, a tab or a line break, or no closing quote.'],
  ['{} x', '3: not valid JSON: end of file expected.'],
  ['{"a": "cu', '6: the file ends too soon; it may be cut short.'],
  ['{"a": [1]', '9: the file ends too soon; it may be cut short.'],
])('names the place and cause of the fault in %j', (text, fault) => {
  expect(faultOf(text)).toBe(fault);
});

it('refuses just what JSON.parse refuses, and names given twice', () => {
  const scraps = fc.constantFrom('', ...'{}[]",:\\-.e0 \n\t\u00a0/', 'null');
  let refused = 0;
  const property = fc.property(fc.json({ maxDepth: 4 }), fc.nat(), fc.nat(2), scraps, (json, at, cut, scrap) => {
    const text = json.slice(0, at % json.length) + scrap + json.slice((at % json.length) + cut);
    const fault = faultOf(text);
    if (!fault || fault.endsWith('is given twice.')) return;
    expect(() => JSON.parse(text)).toThrow(SyntaxError);
    refused++;
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(refused).toBeGreaterThan(500);
  expect(2000 - refused).toBeGreaterThan(200);
});

it('finds a value in any letter case, or else the nearest one around it', () => {
  const text = '{"a": "\\"Be\\": [", "Be": [1, {"c": 2}]}';
  const from = (...path: (string | number)[]) => text.slice(offsetOf(text, path));
  expect([from('bE', 1, 'c'), from('be', 1, 'd'), from('be', 7), from('a', 'x')]).toEqual([
    '2}]}',
    '{"c": 2}]}',
    '[1, {"c": 2}]}',
    text.slice(6),
  ]);
});

it('reads a text of millions of escapes', () => {
  expect(parseJson(`"${'\\n'.repeat(4e6)}"`)).toHaveLength(4e6);
});
