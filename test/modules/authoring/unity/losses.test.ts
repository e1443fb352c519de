/** What is missing, switched off or damaged is kept, reported or refused. */
import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../../modules/authoring/unity/export/export-prefab';
import { formatNotes } from '../../../../modules/base/report';
import { whitePng } from '../../../support/effect-files';
import { effectOf } from '../../../support/simulation';
import {
  asset,
  builtin,
  document,
  external,
  gameObject,
  header,
  importFrom,
  importSystem,
  instance,
  material,
  painted,
} from '../../../support/unity-project';

const textured = (shader = builtin(200)) => asset('a.mat', 1, material(shader, { texture: external(2) }));
const image = asset('a.png', 2, whitePng);
const exported = async (systems: object, read = async () => new Uint8Array(whitePng)) => {
  const { files, notes } = await exportPrefab(effectOf(systems), '/fx.prefab', read);
  return { files: Object.fromEntries(files), said: formatNotes(notes) };
};

describe('a stand-in', () => {
  const sheet = 'UVModule: {enabled: 1, tilesX: 4, tilesY: 2}';

  it.each([
    ['a missing texture', textured(), false],
    ['a missing material', {}, false],
    ['a damaged texture', { ...textured(), ...asset('a.png', 2, whitePng.subarray(0, -14)) }, false],
    ['a shader with no texture', asset('a.mat', 1, material(external(9))), false],
    ['nothing', { ...textured(), ...image }, true],
  ])('for %s is not cut into frames', async (_, files, enabled) => {
    const { textureSheetAnimation, report } = await importSystem(files, [painted], [sheet]);
    expect(textureSheetAnimation).toMatchObject({ enabled, numTilesX: 4, numTilesY: 2 });
    expect(report.includes('Texture Sheet Animation is off')).toBe(!enabled);
  });

  it('for missing sprites is a dot, and not a square', async () => {
    const sprites = `UVModule: {enabled: 1, mode: 1, sprites: [{sprite: ${external(2, 6)}}]}`;
    const imported = await importSystem(asset('a.mat', 1, material(builtin(10753))), [painted], [sprites]);
    expect(imported.material.texture).toBe('');
  });

  it('darkens where the blend multiplies', async () => {
    expect((await importSystem(textured(builtin(205)))).material.tint).toEqual([0.5, 0.5, 0.5, 1]);
  });

  it('in an export is not cut into frames either', async () => {
    const system = { material: { texture: 'a.png' }, textureSheetAnimation: { numTilesX: 2 } };
    const { files } = await exported(system, () => Promise.reject(new Error('gone')));
    expect(files['fx.prefab']).toMatch(/UVModule:\n( {4}.*\n)*? {4}enabled: 0/);
  });

  it('that has plain alpha is not exported as premultiplied', async () => {
    const { files } = await exported({ material: { blend: 'premultiplied', texture: 'builtin:beam', intensity: 3 } });
    expect((await importFrom(files)).systems[0].material).toMatchObject({ blend: 'alpha', intensity: 3 });
  });
});

describe('what is switched off', () => {
  const paint = { blend: 'additive', texture: 'files/a.png' };
  const twice = `m_Materials: [${external(1)}, ${external(1)}]`;
  const cube = '{fileID: 10202, guid: 0000000000000000e000000000000000}';

  it('keeps the materials and mesh of a renderer, and names its mode', async () => {
    const renderer = [twice, 'm_Enabled: 0', 'm_RenderMode: 4', `m_Mesh: ${cube}`];
    expect(await importSystem({ ...textured(), ...image }, renderer, ['TrailModule: {enabled: 1}'])).toMatchObject({
      renderer: { renderMode: 'none', model: 'builtin:box' },
      material: paint,
      trails: { enabled: false },
      trailMaterial: { ...paint, enabled: true },
      report: expect.stringContaining('Render Mode is None, in place of Mesh, and its Trails are off'),
    });
  });

  it("keeps each module's files and objects", async () => {
    const modules = [
      `ShapeModule: {enabled: 0, type: 6, m_Mesh: ${cube}, m_Texture: ${external(2)}}`,
      'CollisionModule: {enabled: 0, type: 0, m_Planes: [{fileID: 11}]}',
    ];
    expect(await importSystem({ ...textured(), ...image }, [twice, 'm_RenderMode: 5'], modules)).toMatchObject({
      material: paint,
      trailMaterial: paint,
      shape: { enabled: false, mesh: 'builtin:box', texture: 'files/a.png' },
      collision: { enabled: false, colliders: [{ shape: 'plane' }] },
    });
  });

  it('is exported with its settings, and without its files', async () => {
    const system = {
      renderer: { renderMode: 'none' },
      material: { blend: 'additive', intensity: 3 },
      trailMaterial: { enabled: false, blend: 'multiply' },
      trigger: { enabled: false, colliders: [{ shape: 'sphere', radius: 2 }] },
      lights: { enabled: false, color: [1, 0, 0, 1], range: 3 },
    };
    const { files, said } = await exported({ ...system, material: { ...system.material, texture: 'private.png' } });
    expect((await importFrom(files)).systems[0]).toMatchObject(system);
    expect([Object.keys(files).join(), said]).toEqual([
      expect.not.stringContaining('private'),
      expect.stringContaining('private.png'),
    ]);
  });
});

describe('a file that is cut short', () => {
  /** At the start and in the middle of each of its last lines. */
  function cutsOf(text: string, lines: number) {
    const starts = [...text.matchAll(/\n(?=.)/g)].map(({ index }) => index + 1).slice(-lines);
    return starts.flatMap((start) => [text.slice(0, start), text.slice(0, start + 6)]);
  }

  it.each([
    ['renderer', {}],
    ['light', { lights: {} }],
    ['collider', { trigger: { colliders: [{ shape: 'box' }] } }],
  ])('is refused, if it is the prefab and ends in a %s', async (_, system) => {
    const text = (await exported(system)).files['fx.prefab'] as string;
    for (const cut of cutsOf(text, 70))
      await expect(importFrom({ 'fx.prefab': cut }), cut.slice(-60)).rejects.toThrow(/damaged/);
    expect(
      (await importFrom({ 'fx.prefab': `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}` })).systems,
    ).toHaveLength(1);
  });

  it.each(['  speed', '  target: {fileID: 1'])('is refused, if it stops in a script at %j', async (line) => {
    const script = document('MonoBehaviour', 5, 'm_Script: {fileID: 0}');
    const text = (await exported({})).files['fx.prefab'] + script;
    await expect(importFrom({ 'fx.prefab': text + line })).rejects.toThrow('cut short');
    expect((await importFrom({ 'fx.prefab': `${text}  speed: 1` })).systems).toHaveLength(1);
  });

  it('is reported, if it is a nested prefab', async () => {
    const [cut] = cutsOf((await exported({})).files['fx.prefab'] as string, 5);
    const outer = header + gameObject(10, 'Own', { system: [] }) + instance(1024, 7, 11);
    const { report } = await importFrom({ 'fx.prefab': outer, ...asset('inner.prefab', 7, cut) });
    expect(report).toContain('The nested prefab inner.prefab: the file is damaged or cut short');
  });

  it.each([
    ['.mat', 40],
    ['.png.meta', 18],
  ])('is reported, if it is a %s', async (ending, lines) => {
    const { files } = await exported({ material: { texture: 'a.png' } });
    const path = Object.keys(files).find((name) => name.endsWith(ending))!;
    const text = (files[path] as string).replace(/ {2}assetBundle.*\n/g, '');
    for (const cut of cutsOf(text, lines))
      expect((await importFrom({ ...files, [path]: cut })).report, cut.slice(-60)).toContain('damaged');
  });
});

it.each([
  [1, 3, 'clamp'],
  [2, 3, 'mirror'],
  [1, 0.5, 'auto'],
  [0, 3, 'auto'],
])('takes a wrap mode of %d under a tiling of %d as %s', async (wrap, tiling, expected) => {
  const imported = await importSystem({
    ...asset('a.mat', 1, material(builtin(211), { texture: `${external(2)}, m_Scale: {x: ${tiling}, y: 1}` })),
    ...asset('a.png', 2, whitePng, `TextureImporter: {textureSettings: {wrapU: ${wrap}}}`),
  });
  expect(imported.material.wrap).toBe(expected);
});

it.each(['\0\x01\x96\xe5', '\0\x12\0\0', '\0\0\0\0'])('knows a binary file that starts %j', async (start) => {
  const bytes = Buffer.from(`${start}\0\x02\xab\x3c\0\0\0\x11\0\0\x97\0\0\0\0\x002018.4.1f1\0`, 'latin1');
  const advice = /binary format \(Unity 2018\.4\.1f1\).*Force Text/;
  await expect(importFrom({ 'fx.prefab': bytes })).rejects.toThrow(advice);
  expect((await importSystem(asset('a.mat', 1, bytes))).report).toMatch(advice);
  expect(
    (await importSystem(asset('a.asset', 4, bytes), ['m_RenderMode: 4', `m_Mesh: ${external(4)}`])).report,
  ).toMatch(advice);
});
