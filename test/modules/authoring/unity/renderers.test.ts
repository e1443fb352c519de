/** Play On Awake, and the renderers that are not a particle system's. */
import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../../modules/authoring/unity/export/export-prefab';
import type { Effect } from '../../../../modules/format/effect';
import { EffectSimulation } from '../../../../modules/simulation/effect-simulation';
import { loadAllCode } from '../../../../modules/simulation/needed-code';
import { fadingFbx } from '../../../support/models';
import {
  asset,
  builtin,
  document,
  external,
  type Files,
  gameObject,
  header,
  importFrom,
  material,
} from '../../../support/unity-project';

await loadAllCode();

const read = (documents: string[], files: Files = {}) =>
  importFrom({ 'fx.prefab': header + documents.join(''), ...files });
const burst = 'EmissionModule: {enabled: 1, rateOverTime: 0, m_Bursts: [{time: 0, countCurve: {scalar: 3}}]}';
const once = ['looping: 0', burst, 'InitialModule: {startLifetime: 2}'];
const on = (id: number) => `m_GameObject: {fileID: ${id}}`;
const white = `m_Materials: [${builtin(10306)}]`;

/** As in a game, which gets only the automatic signals. */
function play(effect: Effect) {
  const simulation = new EffectSimulation({ ...effect, signals: effect.signals.filter(({ automatic }) => automatic) });
  simulation.play();
  const aliveAfter = async (seconds: number) => (
    simulation.advance(seconds),
    (await simulation.read()).map(({ alive }) => alive)
  );
  return { simulation, aliveAfter };
}

it('has a system with Play On Awake off wait for a signal, with those below it that are off too', async () => {
  const off = [...once, 'playOnAwake: 0'];
  const { effect, report } = await read([
    gameObject(10, 'Pop', { system: off }),
    gameObject(20, 'Bits', { parent: 11, system: off }),
    gameObject(30, 'Idle', { parent: 11, system: once }),
  ]);
  const { simulation, aliveAfter } = play(effect);
  expect(await aliveAfter(0.5)).toEqual([0, 0, 3]);
  simulation.signal('play');
  expect(await aliveAfter(0.5)).toEqual([3, 3, 3]);
  expect(effect.signals).toContainEqual({ name: 'play', time: 0, automatic: false });
  expect(report).toContain('Pop: Play On Awake is off, so in a game it waits for signal("play")');

  const { files } = await exportPrefab(effect, '/fx.prefab', async () => new Uint8Array());
  expect(`${files.get('fx.prefab')}`.match(/playOnAwake: \d/g)?.map((line) => line.at(-1))).toEqual(['0', '0', '1']);
});

it('plays with the effect if Play On Awake is off for all of it', async () => {
  const off = [...once, 'playOnAwake: 0'];
  const { effect, report } = await read([
    gameObject(10, 'Pop', { system: off }),
    gameObject(20, 'Bits', { parent: 11, system: off }),
  ]);
  expect(await play(effect).aliveAfter(0.5)).toEqual([3, 3]);
  expect(effect.signals).toEqual([]);
  expect(report).toContain('Pop: Play On Awake is off, for the whole effect');
});

describe('a MeshRenderer', () => {
  const two = 'g m\nusemtl a\nv 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\nusemtl b\nf 1 2 3\n';
  const files = {
    ...asset('a.mat', 1, material(builtin(46))),
    ...asset('b.mat', 2, material(builtin(200))),
  };
  const withMesh = (system: string[], renderer: string[] = [], model = asset('two.obj', 4, two)) =>
    read(
      [
        gameObject(10, 'Orb', { system, transform: ['m_LocalScale: {x: 2, y: 2, z: 2}'] }),
        gameObject(20, 'Orb', { parent: 11, transform: ['m_LocalPosition: {x: 0, y: 1, z: 0}'] }),
        document('MeshFilter', 25, on(20), `m_Mesh: ${external(4)}`),
        document('MeshRenderer', 26, on(20), `m_Materials: [${external(1)}, ${external(2)}]`, ...renderer),
      ],
      { ...files, ...model },
    );

  it('is a mesh particle for each material, with its own triangles', async () => {
    const { systems, files: written, report } = await withMesh(once);
    const transform = { position: [0, 2, 0], scale: [2, 2, 2] };
    expect(systems.slice(1)).toMatchObject([
      { name: 'Orb Mesh', transform, material: { blend: 'opaque', lit: true, cull: 'back' } },
      { name: 'Orb Mesh 2', transform, material: { blend: 'additive' } },
    ]);
    const [solid, glow] = systems.slice(1).map(({ renderer }) => `${written.get(renderer.model)}`);
    expect([solid, glow].map((text) => text.match(/^f /gm)?.length)).toEqual([2, 1]);
    // The Standard shader takes no vertex colours.
    expect([solid, glow].map((text) => /^v .*/.exec(text)![0])).toEqual(['v 0 0 0', 'v 0 0 0 1 0 0 1']);
    expect(report).not.toMatch(/component|ignores the colour/);
  });

  it('gives each material of an FBX its own triangles', async () => {
    const fbx = fadingFbx
      .replace(/\*3 \{\s*a: 0,1,-3/, '*9 {\n a: 0,1,-3,0,2,-2,1,2,-1')
      .replace(
        /LayerElementColor[^]*?1,1,1\n/,
        'LayerElementMaterial: 0 {\n MappingInformationType: "ByPolygon"\n ReferenceInformationType: "IndexToDirect"\n Materials: *3 {\n a: 0,1,1\n',
      )
      .replace('  Model: 2', '  Material: 3, "Material::a", "" {\n}\n Material: 4, "Material::b", "" {\n}\n$&')
      .replace('C: "OO",1,2', '$&\n C: "OO",3,2\n C: "OO",4,2');
    const { systems, files: written } = await withMesh(once, [], asset('two.fbx', 4, fbx));
    const faces = systems.slice(1).map(({ renderer }) => `${written.get(renderer.model)}`.match(/^f /gm)?.length);
    expect(faces).toEqual([1, 2]);
  });

  it('ends with an effect that plays once, stays with one that loops, and can be off', async () => {
    const brief = play((await withMesh(once)).effect);
    expect([await brief.aliveAfter(1.9), await brief.aliveAfter(0.4)].join(' ')).toBe('3,1,1 0,0,0');
    const { simulation, aliveAfter } = play((await withMesh([...once, 'looping: 1'])).effect);
    expect((await aliveAfter(20)).slice(1)).toEqual([1, 1]);
    simulation.stop();
    expect(await aliveAfter(3)).toEqual([0, 0, 0]);
    expect((await withMesh(once, ['m_Enabled: 0'])).systems[1].active).toBe(false);
  });
});

describe('a TrailRenderer', () => {
  const trail = (...lines: string[]) =>
    read([gameObject(10, 'Tail', {}), document('TrailRenderer', 15, on(10), white, 'm_Time: 0.5', ...lines)]);

  it('is an effect by itself, with its width, colours and signal', async () => {
    const curve = 'widthCurve: {m_Curve: [{time: 0, value: 1, outSlope: -1}, {time: 1, value: 0, inSlope: -1}]}';
    const gradient = 'colorGradient: {key0: {r: 1, g: 0.5, b: 0, a: 1}, key1: {r: 1, g: 0, b: 0, a: 0}}';
    const { systems } = await trail(
      `m_Parameters: {widthMultiplier: 0.4, ${curve}, ${gradient}, textureMode: 1}`,
      'm_Emitting: 0',
      'm_ApplyActiveColorSpace: 1',
    );
    expect(systems[0]).toMatchObject({
      main: { startLifetime: 0.5, startOn: 'emit Tail' },
      trails: {
        lifetime: 1,
        worldSpace: true,
        textureMode: 'tile',
        widthOverTrail: { curve: [{ value: 1 }, { value: 0 }], multiplier: 0.4 },
        colorOverTrail: { gradient: { colors: [{ color: [1, 0.5, 0] }, {}], alphas: [{ alpha: 1 }, { alpha: 0 }] } },
      },
    });
  });

  it('is read as Unity 5.4 wrote it', async () => {
    const colors = [0, 1, 2, 3, 4].map(
      (i) => `  m_Color[${i}]: {serializedVersion: 2, rgba: ${i < 4 ? 4278190335 : 255}}`,
    );
    const { systems } = await trail('m_StartWidth: 2', 'm_EndWidth: 0.5', 'm_Colors:', ...colors);
    expect(systems[0].trails).toMatchObject({
      widthOverTrail: { curve: [{ value: 2 }, { value: 0.5 }] },
      colorOverTrail: { gradient: { alphas: [1, 1, 1, 1, 0].map((alpha) => ({ alpha })) } },
    });
  });
});

it('makes a beam of a LineRenderer, through a path that a game can set', async () => {
  const points = 'm_Positions: [{x: 1, y: 0, z: 0}, {x: 1, y: 1, z: 0}, {x: 0, y: 1, z: 0}]';
  const { effect, systems } = await read([
    gameObject(10, 'Arc', { transform: ['m_LocalScale: {x: 2, y: 2, z: 2}'] }),
    document(
      'LineRenderer',
      15,
      on(10),
      white,
      points,
      'm_UseWorldSpace: 0',
      'm_Loop: 1',
      'm_Parameters: {widthMultiplier: 0.1}',
    ),
  ]);
  expect(effect.parameters[0].default.toString()).toBe('2,2,0,0,2,0,2,0,0');
  expect(systems[0]).toMatchObject({
    transform: { position: [2, 0, 0], scale: [1, 1, 1] },
    renderer: { renderMode: 'beam', beam: { target: 'line', widthOverBeam: 0.1 } },
  });
});
