import { describe, expect, it } from 'vitest';
import { EffectSet } from '../../../../modules/authoring/unity/import/effect-set';
import { formatNotes } from '../../../../modules/base/report';
import { allSystems } from '../../../../modules/format/effect';
import { whitePng } from '../../../support/effect-files';
import {
  asset,
  builtin,
  contentsOf,
  document,
  external,
  type Files,
  gameObject,
  header,
  inMemory,
  instance,
  material,
  painted,
  sceneHeader,
} from '../../../support/unity-project';

const x = (metres: number) => [`m_LocalPosition: {x: ${metres}, y: 0, z: 0}`];
const torch = asset(
  'Torch.prefab',
  5,
  header + gameObject(10, 'Torch', {}) + gameObject(20, 'Flame', { parent: 11, system: [], renderer: [painted] }),
);
const open = (documents: string[], files: Files = torch) =>
  EffectSet.ofScene(inMemory(files), 'a.unity', Buffer.from(sceneHeader + documents.join('')), 'files');
const placesOf = async (...documents: string[]) => (await open(documents)).choices.map(({ place }) => place);
async function convert(set: EffectSet, name = set.choices[0].name) {
  const imported = await set.convert(name);
  const systems = allSystems(imported.effect).map(({ system }) => system);
  return { ...imported, systems, report: formatNotes(imported.notes) };
}

describe('the effects of a scene', () => {
  const pair = (far: number) => [
    gameObject(100, 'Group', {}),
    gameObject(110, 'A', { parent: 101, system: ['lengthInSec: 1'] }),
    gameObject(120, 'B', { parent: 101, system: [], transform: x(far) }),
  ];

  it('are the groups whose systems lie together, with no scenery among them', async () => {
    expect(await placesOf(...pair(1))).toEqual(['Group']);
    expect(await placesOf(...pair(9))).toEqual(['Group/A', 'Group/B']);
    const camera = document('Camera', 109, 'm_GameObject: {fileID: 100}');
    expect(await placesOf(...pair(1), camera)).toEqual(['Group/A', 'Group/B']);
  });

  it.each(['-', '- Effects -', '@Fire', '*Fire*', 'Act 1: Fire'])('may have the bare name %s', async (name) => {
    expect(await placesOf(gameObject(100, name, { system: [] }))).toEqual([name]);
  });

  it('count instances once, unless an override changes more than their place', async () => {
    const set = await open([
      gameObject(100, 'Lights', {}),
      // As Unity mixes ids in a prefab, 1000 with 22 and 1010 with 12 would be one.
      instance(1000, 5, 101),
      instance(1010, 5, 101, [
        [10, 'm_Name', 'Torch (1)'],
        [11, 'm_LocalPosition.x', 4],
      ]),
      instance(1022, 5, 101, [[22, 'lengthInSec', 2]]),
      instance(4000, 7, 0, [[1, 'm_Name', 'Lost']]),
    ]);
    expect(set.choices).toEqual([
      { name: 'Torch', place: 'Lights/Torch', systems: 1, copies: 2 },
      { name: 'Torch 2', place: 'Lights/Torch', systems: 1, copies: 1 },
    ]);
    expect((await convert(set, 'Torch')).report).toContain('1 other instance of it');
    expect((await convert(set, 'Torch 2')).systems[0].main.duration).toBe(2);
    expect(formatNotes(set.notes)).toMatch(/Lost: The nested prefab 7{32}[^]*a.unity: The rest of the scene: 1 object/);
  });

  it('go to the origin, with the turn of their parents and what they refer to around them', async () => {
    const modules = [
      'CollisionModule: {enabled: 1, type: 0, m_Planes: [{fileID: 201}]}',
      'SubModule: {enabled: 1, subEmitters: [{emitter: {fileID: 302}, type: 2}]}',
    ];
    const set = await open([
      gameObject(100, 'Level', { transform: [...x(50), 'm_LocalRotation: {x: 0, y: 1, z: 0, w: 0}'] }),
      gameObject(110, 'Rain', { parent: 101, active: false, system: modules, transform: x(10) }),
      gameObject(200, 'Floor', { transform: ['m_LocalPosition: {x: 40, y: -2, z: 0}'] }),
      gameObject(300, 'Splash', { system: [], transform: x(41) }),
    ]);
    expect(set.choices).toHaveLength(1);
    const { systems, report } = await convert(set);
    expect(systems).toMatchObject([
      {
        active: true,
        transform: { position: [0, 0, 0], rotation: [0, 180, 0] },
        collision: { colliders: [{ position: [0, -2, 0] }] },
        subEmitters: { subEmitters: [{ emitter: 'Splash' }] },
      },
      { name: 'Splash', transform: { position: [1, 0, 0] } },
    ]);
    expect(report).toMatch(/position \(40, 0, 0\)[^]*inactive in the scene/);
  });

  it('take a material that lies in the scene itself', async () => {
    const own = material(builtin(200)).replace(header, '');
    const set = await open([instance(1000, 5, 0, [[23, 'm_Materials.Array.data[0]', '{fileID: 2100000}']]), own]);
    expect((await convert(set)).systems[0].material.blend).toBe('additive');
  });

  it('differ by such a material alone', async () => {
    const painting = (id: number) =>
      gameObject(10 * id, 'Puff', { system: [], renderer: [`m_Materials: [{fileID: ${id}}]`] });
    const own = (id: number) => document('Material', id, `m_Shader: ${builtin(200 + id)}`);
    expect(await placesOf(painting(5), painting(3), own(5), own(3))).toHaveLength(2);
  });

  it('are read from before 2018.3, with stripped objects and overrides of old fields', async () => {
    const old = ['serializedVersion: 4', 'EmissionModule: {enabled: 1, rate: {scalar: 4}}', 'ShapeModule: {radius: 1}'];
    const overrides: Parameters<typeof instance>[3] = [
      [12, 'EmissionModule.rate.scalar', 9],
      [12, 'ShapeModule.radius', 3],
    ];
    const before = (text: string) =>
      text.replace('PrefabInstance:', 'Prefab:').replace('m_SourcePrefab', 'm_ParentPrefab');
    const set = await open(
      [
        before(instance(1000, 5, 0, overrides)),
        document(
          'Transform',
          '77 stripped',
          `m_PrefabParentObject: ${external(5, 11)}`,
          'm_PrefabInternal: {fileID: 1000}',
        ),
        gameObject(100, 'Added', { parent: 77, system: [] }),
        `${before(instance(2000, 5, 0))}  m_RootGameObject: {fileID: 100}\n`,
      ],
      asset('Old.prefab', 5, header + gameObject(10, 'Old', { system: old })),
    );
    expect(set.choices).toMatchObject([{ name: 'Old', systems: 2 }]);
    expect((await convert(set)).systems[0]).toMatchObject({
      emission: { rateOverTime: 9 },
      shape: { radius: 3 },
      children: [{ name: 'Added' }],
    });
  });

  it('may together have more systems than one effect can', async () => {
    const copies = Array.from({ length: 300 }, (_, i) => instance(1000 + i, 5, 0));
    expect((await open(copies)).choices).toMatchObject([{ copies: 300 }]);
    await expect(open([gameObject(100, 'Crate', {})])).rejects.toThrow('a.unity: it has no particle system');
  });
});

describe('a package', () => {
  const openPackage = (files: Files) => EffectSet.ofPackage(contentsOf(files), 'a.unitypackage', 'files');
  const binary = asset('Old.prefab', 8, '\0\0\0\0 2019.4.1f1\0');

  it('offers each prefab and what its scenes add, and names all else that could be an effect', async () => {
    const set = await openPackage({
      ...torch,
      ...binary,
      ...asset('glow.mat', 1, material(builtin(200), { texture: external(2) })),
      ...asset('glow.png', 2, whitePng),
      ...asset('Crate.prefab', 3, header + gameObject(10, 'Crate', {})),
      ...asset('URP.unitypackage', 4, ''),
      ...asset(
        'Demo.unity',
        6,
        sceneHeader + instance(1000, 5, 0) + gameObject(100, 'a/b', { system: [], renderer: [painted] }),
      ),
    });
    expect(set.choices.map(({ name, place }) => `${name} at ${place}`)).toEqual([
      'Torch at Torch.prefab',
      'a_b at Demo.unity: a/b',
    ]);
    for (const { name } of set.choices) expect([...(await set.convert(name)).files.keys()]).toEqual(['files/glow.png']);
    expect(formatNotes(set.notes)).toMatch(
      /Old.prefab: .*Force Text[^]*Crate.prefab: No effect[^]*URP.unitypackage: A package/,
    );
  });

  it('with no effect is refused with the cause', async () => {
    await expect(openPackage(binary)).rejects.toThrow(/^a.unitypackage: it holds no prefab or scene.*binary format/);
  });
});
