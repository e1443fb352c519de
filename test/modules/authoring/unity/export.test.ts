import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../../modules/babylon/models/load-model';
import { srgbToLinear } from '../../../../modules/fields/color-spaces';
import { colorAt } from '../../../../modules/authoring/color-at';
import { evaluateCurve } from '../../../../modules/fields/curves';
import type { Effect } from '../../../../modules/format/effect';
import { effectFromJson } from '../../../../modules/format/read';
import { stack } from '../../../../modules/stack/stack';
import { exportPrefab } from '../../../../modules/authoring/unity/export/export-prefab';
import { moduleTable } from '../../../../modules/authoring/unity/format/module-table';
import { readDocuments } from '../../../../modules/authoring/unity/format/read-yaml';
import { formatNotes } from '../../../../modules/base/report';
import { whitePng } from '../../../support/effect-files';
import { effectOf, keys } from '../../../support/simulation';
import { importFrom } from '../../../support/unity-project';

const triangle = new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 2 0\nvn 0 0 1\nf 1//1 2//1 3//1\n');
const sources = { 'a.png': new Uint8Array(whitePng), 'a.obj': triangle };
const read = async (path: string) => sources[path] ?? Promise.reject(new Error('there is no such file'));

async function roundTrip(effect: Effect) {
  const { files, notes } = await exportPrefab(effect, '/game/fx.prefab', read);
  return { written: files, said: formatNotes(notes), ...(await importFrom(Object.fromEntries(files))) };
}

it('has a place in Unity for every field of a module that it maps, but those that Unity lacks', () => {
  const unmapped = moduleTable.flatMap(([name, { rows }]) =>
    Object.keys(stack[name].fields).filter((field) => !(field in rows)),
  );
  expect(unmapped).toEqual([
    'beam',
    'decal',
    'startOn',
    'stopOn',
    'sharesSeed',
    'sendBirthMessages',
    'sendDeathMessages',
    'animation',
    'animationSpeed',
    'loopAnimation',
    'dissolvingMesh',
    'forceFields',
    'friction',
    'spinLoss',
    'blade',
    'maxPoints',
  ]);
});

it('gives back links, surroundings, materials and awkward names', async () => {
  const name = 'yes: "#1" ประกาย\n';
  const system = {
    name: '007',
    transform: { position: [1, 2, 3], rotation: [10, -20, 30], scale: [1, 2, 1] },
    main: {
      simulationSpace: 'custom',
      customSimulationSpace: name,
      startColor: { min: [1, 0, 0, 1], max: [0, 1, 0, 0.5] },
    },
    sizeOverLifetime: {
      separateAxes: true,
      x: {
        curve: [
          { time: 0, value: 1, outSlope: 'Infinity' },
          { time: 1, value: 2, inWeight: 0.5 },
        ],
      },
    },
    sizeBySpeed: { size: { minCurve: keys([0, 1], [1, 3]), maxCurve: keys([0, 2]), multiplier: 2 } },
    velocityOverLifetime: { orbitalY: 90 },
    collision: { colliders: [{ position: [0, -1, 0], rotation: [20, 0, 0] }] },
    trigger: { colliders: [{ shape: 'capsule', radius: 2, height: 9 }] },
    lights: { color: [1, 0.5, 0, 1], range: 3, ratio: 0.5 },
    subEmitters: { subEmitters: [{ type: 'death', emitter: name, properties: ['size'] }] },
    trails: { textureScale: 2 },
    material: { blend: 'additive', intensity: 3, tint: [1, 0.5, 0, 0.5], softDistance: 0.5, tiling: [2, 1], lit: true },
    trailMaterial: { blend: 'multiply', texture: 'builtin:white' },
  };
  const { systems, files } = await roundTrip(
    effectOf({ ...system, material: { ...system.material, texture: 'a.png' }, children: [{ name, active: false }] }),
  );
  expect(systems).toMatchObject([system, { name, active: false }]);
  expect(files.get(systems[0].material.texture)).toEqual(sources['a.png']);
});

it('gives back a model, facing the same way', async () => {
  const { systems, files, written } = await roundTrip(effectOf({ renderer: { renderMode: 'mesh', model: 'a.obj' } }));
  const text = files.get(systems[0].renderer.model) as string;
  const facesOf = async (bytes: Uint8Array) => {
    const { indices, positions, normals } = (await loadModel('a.obj', bytes, read)).rest;
    const corners = [...indices].map((i) =>
      [...positions.subarray(3 * i, 3 * i + 3), ...normals.subarray(3 * i, 3 * i + 3)].join(),
    );
    return corners.map((corner, i) => `${corner} ${corners[(i + 1) % 3]}`).sort();
  };
  expect(await facesOf(new TextEncoder().encode(text))).toEqual(await facesOf(triangle));
  expect(written.get('fx.prefab')).toContain('m_Mesh: {fileID: -2432090755550338912,');
});

it('reports what Unity cannot show, and gives every file a .meta with a GUID of its own', async () => {
  const colors = Array.from({ length: 9 }, (_, i) => ({ time: i / 8, color: [1, 1, 1] }));
  const image = { texture: 'a.png' };
  const layers = {
    ...{ intensity: { min: 1, max: 2 }, uv: { offsetX: 1 }, flow: image, detail: image, mask: image },
    ...{ ramp: { color: [1, 0, 0, 1] }, rim: { alpha: 1 }, contact: { width: 1 } },
  };
  const { said, written } = await roundTrip(
    effectOf(
      {
        backend: 'gpu',
        main: { startColor: { gradient: { colors, alphas: [{ time: 0, alpha: 1 }] } } },
        externalForces: { forceFields: [{}] },
        trails: {},
        material: { texture: 'lost.png', scroll: [1, 0], dissolve: { amount: 0.5 }, ...layers },
      },
      { meshes: [{ name: 'Enemy' }], cullDistance: 80, detailLevels: [{ distance: 10, emission: 0.5 }] },
    ),
  );
  for (const part of [
    'lost.png',
    'Material: Scroll',
    ...['Dissolve', 'Intensity', 'UV', 'Flow', 'Detail', 'Ramp', 'Mask', 'Rim', 'Contact'].map(
      (name) => `Material: ${name}`,
    ),
    'Force Fields',
    '9 keys were thinned to 8',
    'on the CPU',
    'Enemy: The mesh',
    'Cull Distance',
    'Detail Levels',
  ]) {
    expect(said).toContain(part);
  }
  const assets = [...written.keys()].filter((path) => !path.endsWith('.meta'));
  expect(assets).toContain('fx-files/beam.png');
  expect(new Set(assets.map((path) => /^guid: (\w{32})$/m.exec(written.get(`${path}.meta`) as string)![1])).size).toBe(
    assets.length,
  );
});

describe('an export over a prefab', () => {
  const effectWith = (...names: string[]) =>
    effectFromJson({
      ...{ format: 'kunai-vfx', version: 1 },
      systems: names.map((name) => ({ name, material: { texture: 'a.png' } })),
    });
  const over = (files, effect: Effect, path = '/elsewhere/fx.prefab') =>
    exportPrefab(effect, path, read, async (name) => files.get(name) && Buffer.from(files.get(name)));
  const idOf = (files, name: string) =>
    readDocuments(Buffer.from(files.get('fx.prefab')), 'fx').find((object) => object.parse().m_Name === name)!.id;

  it('changes nothing in a copy of the project', async () => {
    const first = await over(new Map(), effectWith('A', 'B'), '/game/fx.prefab');
    expect(await over(first.files, effectWith('A', 'B'))).toEqual(first);
    const { files } = await over(new Map(), effectWith('A', 'B'));
    expect(files.get('fx.prefab.meta')).not.toBe(first.files.get('fx.prefab.meta'));
  });

  it('gives no GUID twice, after the files were moved away or a .meta was copied', async () => {
    const guidsOf = (files) => [...files.values()].flatMap((text) => /^guid: (\w+)$/m.exec(String(text))?.[1] ?? []);
    const [moved, again] = [await over(new Map(), effectWith('A')), await over(new Map(), effectWith('A'))];
    expect(new Set([moved, again].flatMap(({ files }) => guidsOf(files))).size).toBe(6);
    const copied = new Map(moved.files).set('fx-files/a.png.meta', moved.files.get('fx-files/A.mat.meta')!);
    expect(new Set(guidsOf((await over(copied, effectWith('A'))).files)).size).toBe(3);
  });

  it("keeps the ids of what stays, gives no lost object's id to another, and names what is lost", async () => {
    const before = (await over(new Map(), effectWith('A', 'B'))).files;
    const { files, notes } = await over(before, effectWith('B', 'C'));
    expect([idOf(files, 'fx'), idOf(files, 'B')]).toEqual([idOf(before, 'fx'), idOf(before, 'B')]);
    expect(files.get('fx.prefab')).not.toContain(idOf(before, 'A'));
    expect(formatNotes(notes)).toContain('had the ParticleSystem of A');
  });

  it('keeps the 64-bit ids of a prefab from Unity, whose system is on its root', async () => {
    const [root, transform, system] = ['-9007199254740993', '9007199254740995', '9007199254740997'];
    const owner = `  m_GameObject: {fileID: ${root}}`;
    const prefab = [
      `%YAML 1.1\n--- !u!1 &${root}\nGameObject:\n  m_Name: A`,
      `--- !u!4 &${transform}\nTransform:\n${owner}\n  m_Father: {fileID: 0}`,
      `--- !u!198 &${system}\nParticleSystem:\n${owner}\n`,
    ].join('\n');
    const { files } = await over(new Map([['fx.prefab', prefab.replaceAll('\n', '\r\n')]]), effectWith('A'));
    expect(idOf(files, 'fx')).toBe(root);
    for (const line of [`--- !u!4 &${transform}\n`, `--- !u!198 &${system}\n`, `m_Father: {fileID: ${transform}}`])
      expect(files.get('fx.prefab')).toContain(line);
  });
});

it('bakes what Custom Data drives, with a changing intensity in the colour over lifetime', async () => {
  const custom1X = { curve: [0, 1].map((time) => ({ time, value: 3 - 2 * time })) };
  const { systems, said } = await roundTrip(
    effectOf({
      customData: { custom1Mode: 'vector', custom1X, custom1Y: { min: 0.25, max: 0.5 }, custom1Z: 2 },
      material: { intensity: { expression: '1 + custom1.x' } },
      textureSheetAnimation: { frameOverTime: { expression: 'custom1.y' } },
      sizeOverLifetime: { size: { expression: 'custom1.z + custom2.x' } },
    }),
  );
  const [{ material, colorOverLifetime, textureSheetAnimation, sizeOverLifetime }] = systems;
  for (const life of [0, 0.4, 1]) {
    const light = evaluateCurve(material.intensity, life, 0) * srgbToLinear(colorAt(colorOverLifetime.color, life)[0]);
    expect(light).toBeCloseTo(4 - 2 * life, 1);
  }
  expect([textureSheetAnimation.frameOverTime, sizeOverLifetime.size]).toEqual([{ min: 0.25, max: 0.5 }, 2]);
  expect(said).not.toContain('at 0');
});
