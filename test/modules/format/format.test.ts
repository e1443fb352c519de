import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { limits } from '../../../modules/base/limits';
import { EffectError } from '../../../modules/base/effect-error';
import { parseEffect } from '../../../modules/format/read';
import { referencedFiles, referenceTo, resolveReference } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { hasShared, sharedFolder } from '../../support/environment';
import { randomSystem } from '../../support/random-effects';
import { effectOf, keys } from '../../support/simulation';

const fileOf = (system: object, top: object = {}) =>
  JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [system], ...top }, null, 1);
const parse = (text: string) => parseEffect(text, 'fx.vfx');
const nested = (depth: number): object => (depth === 1 ? {} : { children: [nested(depth - 1)] });
const reversed = (value: any): any =>
  Array.isArray(value)
    ? value.map(reversed)
    : typeof value === 'object'
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([k, v]) => [k, reversed(v)]),
        )
      : value;

describe('saving', () => {
  it('gives back the same effect, and the same bytes whatever the order of keys', () => {
    const property = fc.property(randomSystem, (system) => {
      const effect = effectOf(system);
      const text = serializeEffect(effect);
      expect(parse(text)).toEqual(effect);
      expect(serializeEffect(effectOf(reversed(system)))).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('leaves out defaults, keeps the settings of a module that is off, and writes short numbers', () => {
    const effect = effectOf({
      main: { loop: true, startSize: 0.1 + 0.2 },
      emission: {},
      shape: { enabled: false, radius: 2 },
      sizeOverLifetime: { enabled: false },
    });
    expect(serializeEffect(effect)).toBe(`{
  "format": "kunai-vfx",
  "version": 1,
  "name": "Effect",
  "systems": [
    {
      "name": "Particles",
      "main": { "startSize": 0.3 },
      "emission": {},
      "shape": { "enabled": false, "radius": 2 }
    }
  ]
}
`);
  });
});

describe('reading', () => {
  const clean = fileOf({
    main: { simulationSpace: 'world' },
    shape: { shapeType: 'coneVolume' },
    material: { texture: 'art/a.png' },
  });

  it.each([
    ['a byte-order mark', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    [
      'other letter case',
      clean.replace('world', 'World').replace('coneVolume', 'CONEVOLUME').replace('shapeType', 'ShapeType'),
    ],
    ['backslashes in a path', clean.replace('art/', 'art\\\\')],
    ['an empty list of meshes', clean.replace('"version"', '"meshes": [], "version"')],
  ])('gives the same effect with %s', (_, text) => {
    expect(parse(text)).toEqual(parse(clean));
  });

  it.skipIf(!hasShared)('reads the sample', () => {
    const [sparks] = parse(readFileSync(join(sharedFolder, 'effects/hit-spark.vfx'), 'utf8')).systems;
    expect(sparks.emission.bursts).toEqual([
      { time: 0, count: 12, cycleCount: 3, repeatInterval: 0.05, probability: 1 },
    ]);
    expect(sparks.material).toMatchObject({ blend: 'additive', intensity: 1.5, texture: '' });
  });

  it.each([
    ['truncated JSON', clean.slice(0, 90), /^fx\.vfx:\d+:\d+: the file ends too soon/],
    ['a stray comma', '{\n "format": "kunai-vfx",\n}', /^fx\.vfx:3:1: not valid JSON: it allows no comma before \}/],
    ['an empty file', ' \n', /^fx\.vfx: the file is empty/],
    ['other JSON', '[1]', /^fx\.vfx:1:1: format: this is not a Kunai effect/],
    ['a Unity VFX Graph', '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n', /^fx\.vfx:1:1: .*Unity's VFX Graph/],
    ['a newer version', fileOf({ novelty: 1 }, { version: 2 }), /^fx\.vfx:3:13: version: .*newer Kunai/],
    [
      'a misspelt field',
      fileOf({ main: { startSped: 1 } }),
      /^fx\.vfx:7:18: systems\[0\]\.main\.startSped: unknown field.*startSpeed/,
    ],
    ['a field given twice', '{"seed": 1,\n"Seed": 2}', /^fx\.vfx:2:1: "Seed" is given twice/],
    ['a wrong type', fileOf({ main: { duration: '2,5' } }), /main\.duration: expected a number, found the text "2,5"/],
    [
      'a wrong type for a curve',
      fileOf({ main: { startSize: true } }),
      /main\.startSize: expected a number, \{"min", "max"\}.*found true/,
    ],
    [
      'half a range',
      fileOf({ main: { startSize: { min: 1 } } }),
      /main\.startSize\.max: expected a number, found nothing/,
    ],
    [
      'a bad key',
      fileOf({ main: { startSize: { curve: [{ time: 0, valu: 1 }] } } }),
      /startSize\.curve\[0\]\.valu: unknown field/,
    ],
    ['an unknown choice', fileOf({ shape: { shapeType: 'cube' } }), /shape\.shapeType: expected one of .*box.*"cube"/],
    [
      'a value out of range',
      fileOf({ main: { startLifetime: -1 } }),
      /main\.startLifetime: must be at least 0, found -1/,
    ],
    [
      'a colour from 0 to 255',
      fileOf({ main: { startColor: [255, 0, 0, 1] } }),
      /main\.startColor\[0\]: must be at most 1/,
    ],
    [
      'a number too large for a double',
      fileOf({ main: { duration: 7 } }).replace('7', '1e999'),
      /main\.duration: expected a number, found Infinity/,
    ],
    ['a misspelt field of a mesh', fileOf({}, { meshes: [{ modle: '' }] }), /meshes\[0\]\.modle: unknown field/],
    ['too large a file', ' '.repeat(limits.fileBytes + 1), /larger than the limit of 8 MiB/],
    ['too many systems', fileOf({}, { systems: Array(200_000).fill({}) }), /systems\[256\]: .*limit of 256 systems/],
    ['deep systems', fileOf(nested(17)), /deeper than the limit of 16/],
    ['deep brackets', '['.repeat(1e6), /deeper than the limit/],
    [
      'too many keys',
      fileOf({ main: { startSize: { curve: keys(...Array(65).fill([0, 0])) } } }),
      /curve: has more than the limit of 64/,
    ],
    ['too many particles', fileOf({ main: { maxParticles: 1e7 + 1 } }), /maxParticles: must be at most 10000000/],
    [
      'too many in all',
      fileOf({ main: { maxParticles: 1e7 }, children: [{ main: { maxParticles: 1e7 } }] }),
      /children\[0\]\.main\.maxParticles: .*together/,
    ],
    [
      'too many births',
      fileOf({ emission: { bursts: [{ count: 1e6, cycleCount: 0, repeatInterval: 0.001 }] } }),
      /emission: .*births in a step/,
    ],
  ])('refuses %s with the file, place and cause', (_, text, message) => {
    expect(() => parse(text)).toThrow(message);
    expect(() => parse(text)).toThrow(EffectError);
  });

  it('accepts what is just within the limits', () => {
    const gradient = { colors: [{ time: 0, color: [1, 1, 1] }], alphas: [{ time: 0, alpha: 1 }] };
    const deepest = (depth: number): object =>
      depth === 1 ? { main: { startColor: { gradient } } } : { children: [deepest(depth - 1)] };
    expect(parse(fileOf({}, { systems: [deepest(16), ...Array(240).fill({})] })).systems).toHaveLength(241);
  });

  it('meets any damage with an effect or a message, never a crash', () => {
    const scraps = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom('null', '[]', '{}', '"', ',', '"__proto__":1,', '-', '\\'),
    );
    let refused = 0;
    const property = fc.property(randomSystem, fc.nat(), fc.nat(12), scraps, (system, at, cut, scrap) => {
      const text = JSON.stringify({ format: 'kunai-vfx', version: 1, systems: [system] });
      try {
        serializeEffect(parse(text.slice(0, at % text.length) + scrap + text.slice((at % text.length) + cut)));
      } catch (error: any) {
        expect(error).toBeInstanceOf(EffectError);
        expect(error.message).toMatch(/^fx\.vfx:\d+:\d+: \S/);
        refused++;
      }
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
    expect(refused).toBeGreaterThan(300);
  });
});

it('lists the files that an effect needs, and names them from another folder', () => {
  const effect = effectOf([
    { material: { texture: 'builtin:white' } },
    { children: [{ material: { texture: '../art/a b.png' } }] },
  ]);
  expect(referencedFiles(effect)).toEqual(['../art/a b.png']);
  const file = resolveReference('/game/fx/one.vfx', '../art/a b.png');
  expect(referenceTo('/game/two.vfx', file)).toBe('art/a b.png');
  expect(referenceTo('/game/two.vfx', '/game/builtin:white')).toBe('./builtin:white');
});
