/** Prefabs that other people made. The expected values are read from their YAML. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readPrefab } from '../../../../main/workspace/unity/import-file';
import { applies, defaultsOf } from '../../../../modules/fields/fields';
import { AssetLibrary } from '../../../../modules/simulation/asset-library';
import { babylonModels } from '../../../../modules/babylon/models/babylon-models';
import { editorWorld } from '../../../../modules/authoring/editor-world';
import { allSystems, type System } from '../../../../modules/format/effect';
import { compareSystems } from '../../../../modules/simulation/compare';
import { EffectSimulation } from '../../../../modules/simulation/effect-simulation';
import { materialFields } from '../../../../modules/stack/material-fields';
import { stackEntries } from '../../../../modules/stack/stack';
import { exportPrefab } from '../../../../modules/authoring/unity/export/export-prefab';
import { readDocuments } from '../../../../modules/authoring/unity/format/read-yaml';
import { hasShared, sharedFolder } from '../../../support/environment';
import { backends, useSimulations } from '../../../support/simulation';
import { importFrom } from '../../../support/unity-project';

describe.skipIf(!hasShared)('real prefabs', () => {
  const folder = join(sharedFolder, 'unity');
  const index: { path: string; systemsIncludingNested: number }[] = hasShared
    ? JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'))
    : [];
  const counts = Object.fromEntries(
    index.map(({ path, systemsIncludingNested }) => [basename(path, '.prefab'), systemsIncludingNested]),
  );
  const pathOf = (name: string) => join(folder, index.find(({ path }) => path.endsWith(`/${name}.prefab`))!.path);
  const { play } = useSimulations();

  const cache = new Map<string, ReturnType<typeof readPrefab>>();
  async function imported(name: string) {
    if (!cache.has(name)) cache.set(name, readPrefab(pathOf(name)));
    const { effect, files, notes } = await cache.get(name)!;
    const read = async (path: string) => new Uint8Array(Buffer.from(files.get(path)!));
    return { effect, read, notes, systems: allSystems(effect).map(({ system }) => system) };
  }

  it.each(Object.keys(counts))('%s has all its systems, and plays with no NaN', async (name) => {
    const { effect, read, systems, notes } = await imported(name);
    const renderers = notes.flatMap(({ text, subjects }) => (/Renderer became/.test(text) ? subjects : []));
    const standsIn = ({ name, main }: System) =>
      main.maxParticles === 1 && renderers.some((own) => name.startsWith(own));
    expect(systems.filter((system) => !standsIn(system))).toHaveLength(counts[name]);
    const assets = new AssetLibrary(read, babylonModels);
    await assets.load(effect);
    expect(assets.warningsFor(effect)).toEqual([]);
    const simulation = new EffectSimulation(effect, { assets, world: editorWorld });
    simulation.play();
    // Some emit only as they move, or when a script says so.
    systems.forEach((_, i) => simulation.emit(i, {}, 2));
    for (const seconds of [0.1, 1]) {
      simulation.advance(seconds);
      expect(JSON.stringify(await simulation.read()), 'JSON writes NaN and infinities as null').not.toMatch(
        /[:,[]null/,
      );
    }
    simulation.dispose();
  });

  it.each<[string, string, string, object]>([
    [
      '4',
      'FireSmall',
      'FireSmall',
      {
        main: {
          duration: 2,
          simulationSpace: 'world',
          scalingMode: 'shape',
          gravityModifier: -0.03584,
          startLifetime: { min: 2.14, max: 1.07 },
          startRotation: { min: 0, max: 3600 },
        },
        emission: { rateOverTime: 40.65, bursts: [] },
        shape: { shapeType: 'sphere', radius: 0.022400001, scale: [1, 1, 1] },
        colorOverLifetime: {
          color: {
            gradient: {
              colors: [
                { time: 0, color: [1, 1, 1] },
                { time: 1, color: [114, 114, 114].map((byte) => expect.closeTo(byte / 255, 6)) },
              ],
            },
          },
        },
        renderer: { sortMode: 'oldestInFront' },
      },
    ],
    [
      '5, with old curves',
      'PS_AmbientDust',
      'PS_AmbientDust',
      {
        main: { prewarm: true, simulationSpace: 'local', startLifetime: 10, startSize: 0.1 },
        shape: { shapeType: 'hemisphere', radiusThickness: 0, radius: 6 },
      },
    ],
    [
      '5',
      'Explosion',
      'Explosion',
      {
        main: {
          loop: false,
          simulationSpace: 'world',
          scalingMode: 'hierarchy',
          startSize: { min: 20, max: 40 },
          startRotation: { min: -180, max: 180 },
        },
        emission: { rateOverTime: 0, bursts: [{ count: 3 }] },
        textureSheetAnimation: { numTilesX: 1, numTilesY: 4 },
      },
    ],
    [
      '6',
      'LavaFingertipFire',
      'LavaFingertipFire',
      {
        main: { startLifetime: 0.5, startSize: { min: 0.025, max: 0.01 } },
        emission: { rateOverTime: 50 },
        trails: { enabled: true },
        material: { blend: 'additive', texture: 'files/LavaFlameParticle.png' },
      },
    ],
    [
      '6, with overrides',
      'FingerArc',
      'Point2Particles',
      {
        transform: { rotation: [-90, 0, 0] },
        main: { startSize: { min: 0.0025, max: 0.005 }, gravityModifier: 0.02 },
        shape: { shapeType: 'sphere', radius: 0.01 },
      },
    ],
    [
      '7',
      'YellowHitEffect',
      'Sparks',
      {
        main: { loop: false, startLifetime: 0.5, startSize: 0.2 },
        emission: { bursts: [{ count: 30 }] },
        shape: { shapeType: 'sphere', radius: 0.1 },
      },
    ],
    [
      '8',
      'RainEffect',
      'RainDrops',
      {
        main: { startSize3D: true, maxParticles: 2000, startColor: [1, 1, 1, 0.59607846] },
        shape: { shapeType: 'circle', radius: 25, position: [0, 10, 0], rotation: [90, 0, 0] },
        velocityOverLifetime: { y: { min: -35, max: -25 } },
        collision: { type: 'world', minKillSpeed: 50 },
      },
    ],
  ])('reads version %s as in %s', async (_, prefab, name, expected) => {
    expect((await imported(prefab)).systems.find((system) => system.name === name)).toMatchObject(expected);
  });

  it.each(['FireProjectile', 'OppyTeleportParticles'])('%s agrees on CPU and GPU', async (name) => {
    const { effect } = await imported(name);
    const [cpu, gpu] = await Promise.all(backends.map((backend) => play(backend, effect.systems).run(12).read()));
    expect(cpu[0].alive).toBeGreaterThan(0);
    expect(cpu.map((state, i) => compareSystems(state, gpu[i]).agrees)).not.toContain(false);
  });

  it.each([
    [
      'Brackeys-Tower-Defense-Tutorial/Assets/Prefabs/BulletImpactEffect.prefab',
      /binary format \(Unity 5\.3\.5f1\).*Force Text/,
    ],
    ['daniel-ilett-shaders-botw-bomb/Assets/VFX/StylisedSparks.vfx', /VFX Graph asset.*Shuriken/],
  ])('says what %s is, and what to do', async (path, message) => {
    await expect(readPrefab(join(folder, 'not-shuriken', path))).rejects.toThrow(message);
  });

  it("gives NOVA Shader's slash, fire and fireball their layers", async () => {
    const systemOf = async (prefab: string, name: string) => {
      const { effect } = await readPrefab(join(sharedFolder, `nova/Assets/Samples/Prefabs/pfb_eff_${prefab}.prefab`));
      expect(effect.previewHeight).toBe(1.5);
      return allSystems(effect).find(({ system }) => system.name === name)!.system;
    };
    expect((await systemOf('slash01', 'ps_slash_tip01')).material).toMatchObject({
      blend: 'additive',
      softDistance: 1,
      uv: { offsetY: { expression: 'custom1.x' } },
      flow: { tiling: [2, 3], strength: { expression: '0.356 + custom2.x' } },
      dissolve: { wrap: 'clamp', softness: 1, amount: { expression: '0.498 + custom2.z' } },
    });
    expect(await systemOf('fire', 'ps_fire_main')).toMatchObject({
      textureSheetAnimation: { enabled: true, numTilesX: 5, numTilesY: 5 },
      material: { dissolve: { source: 'brightness' } },
    });
    expect((await systemOf('fireball_alpha', 'ps_ball')).material).toMatchObject({ cull: 'front', rim: { alpha: 1 } });
  });

  /** The fields that count, to the five digits that survive radians and 16-bit times. */
  function inUse(system: System) {
    const modules = stackEntries
      .filter(([name]) => system[name].enabled)
      .map(([name, { fields }]) => [
        name,
        Object.entries(fields)
          .filter(([, field]) => applies(field, system[name]))
          .map(([field]) => [field, system[name][field]]),
      ]);
    const text = JSON.stringify([system.name, system.active, system.transform, modules], (_, value) =>
      typeof value === 'number' ? Number(value.toPrecision(5)) : value,
    );
    return JSON.parse(text);
  }

  it.each([
    'FireSmall',
    'Pinecone',
    'FlockAsteroidImpact',
    'BlueCastingCircle',
    'IceSpikes',
    'OppySparkles',
    'RainEffect',
  ])('%s is the same after export and import', async (name) => {
    const { effect, read, systems } = await imported(name);
    const { files, notes } = await exportPrefab(effect, '/fx.prefab', read);
    const again = await importFrom(Object.fromEntries(files));
    // Unity's own shaders have no rim, and the report says whose is lost.
    const rimless = notes.find(({ text }) => text === 'Material: Rim.')?.subjects ?? [];
    const { rim } = defaultsOf(materialFields);
    const kept = systems.map((each) =>
      rimless.includes(each.name) ? { ...each, material: { ...each.material, rim } } : each,
    );
    expect(again.systems.map(inUse)).toEqual(kept.map(inUse));
  });

  it('exports the structure of a real Unity 6 file', async () => {
    const pathsIn = (value: unknown, at: string): string[] =>
      typeof value === 'object' && value
        ? Object.entries(value).flatMap(([name, member]) =>
            pathsIn(member, Array.isArray(value) ? `${at}[]` : `${at}.${name}`),
          )
        : [/serializedVersion$/.test(at) ? `${at} ${value}` : at];
    const structureOf = (bytes: Uint8Array, wanted: RegExp) =>
      new Set(readDocuments(bytes, '').flatMap(({ type, parse }) => (wanted.test(type) ? pathsIn(parse(), type) : [])));
    const { effect, read } = await imported('RainEffect');
    const [real, own] = [
      readFileSync(pathOf('RainEffect')),
      Buffer.from((await exportPrefab(effect, '/fx.prefab', read)).files.get('fx.prefab')!),
    ];
    const absentFrom = (first: Set<string>, second: Set<string>) => [...second].filter((path) => !first.has(path));
    const whole = /^(GameObject|Transform|ParticleSystem)$/;
    expect(absentFrom(structureOf(own, whole), structureOf(real, whole))).toEqual([]);
    expect(absentFrom(structureOf(real, /./), structureOf(own, /./))).toEqual([]);
  });
});
