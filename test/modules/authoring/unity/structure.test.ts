import { describe, expect, it } from 'vitest';
import { EffectSimulation } from '../../../../modules/simulation/effect-simulation';
import { burstOf, effectOf } from '../../../support/simulation';
import { asset, document, external, gameObject, header, importFrom, instance } from '../../../support/unity-project';

const prefab = (...documents: string[]) => header + documents.join('');
const importText = (...documents: string[]) => importFrom({ 'fx.prefab': prefab(...documents) });
const quarterTurn = 'm_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}';
const links = (...ids: number[]) =>
  `SubModule: {enabled: 1, subEmitters: [${ids.map((id) => `{emitter: {fileID: ${id}}, type: 2, properties: 5}`)}]}`;

describe('the hierarchy', () => {
  it('folds plain objects into the systems below, where local scaling ignores their scale', async () => {
    const ahead = ['m_LocalPosition: {x: 0, y: 0, z: 1}'];
    const { systems, report } = await importText(
      gameObject(10, 'Root', {
        transform: [quarterTurn, 'm_LocalScale: {x: 2, y: 2, z: 2}', 'm_LocalPosition: {x: 9, y: 0, z: 0}'],
      }),
      gameObject(20, 'Local', { parent: 11, transform: ahead, system: [] }),
      gameObject(30, 'Whole', { parent: 21, transform: ahead, system: ['scalingMode: 0'] }),
    );
    expect(systems.map(({ transform }) => transform)).toEqual([
      { position: [2, 0, 0], rotation: [0, 90, 0], scale: [1, 1, 1] },
      { position: [0, 0, 2], rotation: [0, 0, 0], scale: [2, 2, 2] },
    ]);
    expect(report).toContain("Root: The root's position (9, 0, 0)");
  });

  it('switches off what is below an inactive object, and names other components', async () => {
    const { systems, report } = await importText(
      gameObject(10, 'On', { system: [] }),
      gameObject(20, 'Group', { parent: 11, active: false }),
      gameObject(30, 'Off', { parent: 21, system: [] }),
      document('AudioSource', 40, 'm_GameObject: {fileID: 10}', 'not: [valid'),
    );
    expect(systems.map(({ active }) => active)).toEqual([true, false]);
    expect(report).toContain('On: The AudioSource component.');
  });

  it("takes each system's culling mode", async () => {
    const modes = [0, 1, 2, 3].map((mode) =>
      gameObject(10 + 10 * mode, `Mode ${mode}`, { system: [`cullingMode: ${mode}`] }),
    );
    const { systems } = await importText(...modes);
    expect(systems.map(({ main }) => main.cullingMode)).toEqual([
      'automatic',
      'pauseAndCatchup',
      'pause',
      'alwaysSimulate',
    ]);
  });

  it('lets neither an inactive system nor those below it emit, until it is switched on', async () => {
    const withActive = (active: boolean) =>
      effectOf([{ active, emission: burstOf(1), children: [{ emission: burstOf(2) }] }, { emission: burstOf(3) }]);
    const simulation = new EffectSimulation(withActive(false));
    const born = async () => (simulation.advance(0.1), (await simulation.read()).map((state) => state.born));
    simulation.play();
    simulation.emit(1, {}, 5);
    expect(await born()).toEqual([0, 0, 3]);
    simulation.update(withActive(true));
    expect(await born()).toEqual([1, 2, 3]);
  });

  it('renames a namesake only where a link needs it, and drops a link that loops', async () => {
    const { systems, report } = await importText(
      gameObject(10, 'Rocket', { system: [links(32)] }),
      gameObject(20, 'Spark', { parent: 11, system: [] }),
      gameObject(30, 'Spark', { parent: 11, system: [links(12)] }),
    );
    expect(systems.map(({ name }) => name)).toEqual(['Rocket', 'Spark', 'Spark 2']);
    expect(systems[0].subEmitters.subEmitters).toEqual([
      { type: 'death', emitter: 'Spark 2', properties: ['color', 'rotation'], emitProbability: 1, aim: 'none' },
    ]);
    expect(report).toContain('The sub-emitter Rocket, which would emit this system again.');
  });

  it('takes planes, trigger volumes, force fields and the template light from other objects', async () => {
    const modules = [
      'CollisionModule: {enabled: 1, type: 0, plane0: {fileID: 21}, plane1: {fileID: 0}}',
      'TriggerModule: {enabled: 1, primitives: [{fileID: 30}]}',
      'ExternalForcesModule: {enabled: 1, multiplier: 3}',
      'LightsModule: {enabled: 1, light: {fileID: 31}, rangeCurve: {scalar: 2}, intensityCurve: {scalar: 1}}',
    ];
    const owner = 'm_GameObject: {fileID: 20}';
    const {
      systems: [system],
    } = await importText(
      gameObject(10, 'Rain', { system: modules }),
      gameObject(20, 'Floor', { parent: 11, transform: ['m_LocalPosition: {x: 0, y: -1, z: 0}'] }),
      document('SphereCollider', 30, owner, 'm_Radius: 3', 'm_Center: {x: 1, y: 0, z: 0}'),
      document('Light', 31, owner, 'm_Range: 4', 'm_Intensity: 5', 'm_Color: {r: 1, g: 0.5, b: 0, a: 1}'),
      document('ParticleSystemForceField', 32, owner, 'm_Parameters: {m_EndRange: 6, m_GravityCurve: {scalar: 2}}'),
    );
    expect(system).toMatchObject({
      collision: { colliders: [{ shape: 'plane', position: [0, -1, 0] }] },
      trigger: { colliders: [{ shape: 'sphere', position: [1, -1, 0], radius: 3 }] },
      externalForces: { multiplierCurve: 3, forceFields: [{ type: 'attractor', strength: 2, endRange: 6 }] },
      lights: { range: 8, intensity: 5, color: [1, 0.5, 0, 1] },
    });
  });
});

describe('nested prefabs', () => {
  const bursts = 'EmissionModule: {enabled: 1, m_Bursts: [{time: 1, countCurve: {scalar: 7}}]}';
  const inner = asset(
    'parts/inner.prefab',
    1,
    prefab(
      gameObject(10, 'Shell', { system: [bursts, links(22)] }),
      gameObject(20, 'Bits', { parent: 11, system: [] }),
    ),
  );

  it('gives each copy its own overrides and links', async () => {
    const overrides: Parameters<typeof instance>[3] = [
      [10, 'm_Name', 'Second'],
      [12, 'EmissionModule.m_Bursts.Array.data[1].time', 2],
      [12, 'EmissionModule.m_Bursts.Array.size', 2],
      [12, 'EmissionModule.m_Bursts.Array.data[9].time', 3],
      [12, '__proto__.polluted', 1],
      [11, 'm_LocalPosition.y', 4],
    ];
    const { systems } = await importFrom({
      ...inner,
      'fx.prefab': prefab(gameObject(100, 'Root', {}), instance(1024, 1, 101), instance(2048, 1, 101, overrides)),
    });
    expect(systems.map(({ name }) => name)).toEqual(['Shell', 'Bits', 'Second', 'Bits']);
    expect(systems[0].emission.bursts).toMatchObject([{ time: 1, count: 7 }]);
    expect(systems[2]).toMatchObject({
      transform: { position: [0, 4, 0] },
      emission: { bursts: [{ time: 1 }, { time: 2, count: 7 }] },
      subEmitters: { subEmitters: [{ emitter: 'Bits' }] },
    });
    expect({}).not.toHaveProperty('polluted');
  });

  it('lets a variant override two levels down, remove an object and add one', async () => {
    const { systems } = await importFrom({
      ...inner,
      ...asset('base.prefab', 2, prefab(gameObject(100, 'Root', {}), instance(1024, 1, 101, [[12, 'lengthInSec', 2]]))),
      'fx.prefab': prefab(
        instance(4096, 2, 0, [[1024 ^ 12, 'looping', 0]], `m_RemovedGameObjects: [${external(2, 1024 ^ 20)}]`),
        document(
          'Transform',
          '-77 stripped',
          `m_CorrespondingSourceObject: ${external(2, 1024 ^ 11)}`,
          'm_PrefabInstance: {fileID: 4096}',
        ),
        gameObject(50, 'Added', { parent: -77, system: [] }),
      ),
    });
    expect(systems[0]).toMatchObject({ main: { duration: 2, loop: false }, children: [{ name: 'Added' }] });
    expect(systems).toHaveLength(2);
  });

  it('reports one that is missing, and imports the rest', async () => {
    const { report } = await importText(gameObject(10, 'Own', { system: [] }), instance(1024, 7, 11));
    expect(report).toMatch(/The nested prefab 7{32}: no file of the project has that GUID/);
  });

  it('refuses a cycle, and copies that multiply past the limit', async () => {
    const nesting = (path: string, digit: number, source: number, copies: number) =>
      asset(
        path,
        digit,
        prefab(
          gameObject(100, 'Root', {}),
          ...Array.from({ length: copies }, (_, i) => instance((i + 1) << (8 * digit - 8), source, 101)),
        ),
      );
    await expect(importFrom({ ...nesting('fx.prefab', 3, 2, 1), ...nesting('b.prefab', 2, 3, 1) })).rejects.toThrow(
      'fx.prefab → b.prefab → fx.prefab',
    );
    await expect(
      importFrom({ ...inner, ...nesting('b.prefab', 2, 1, 20), ...nesting('fx.prefab', 3, 2, 20) }),
    ).rejects.toThrow('limit of 256 particle systems');
  });
});

describe('values', () => {
  const read = (...system: string[]) => importText(gameObject(10, 'A', { system }));

  it('keeps steps, weights and wrap modes, and turns radians into degrees', async () => {
    const keys =
      '[{time: 0, value: 0, outSlope: Infinity}, {time: 0.5, value: 1, inSlope: 2, outSlope: 0, weightedMode: 2, outWeight: 0.9}, {time: 1, value: 0, inSlope: -2}]';
    const { systems } = await read(
      `RotationModule: {enabled: 1, curve: {minMaxState: 1, scalar: 3.1415927, maxCurve: {m_Curve: ${keys}, m_PostInfinity: 1}}}`,
    );
    expect(systems[0].rotationOverLifetime.z).toEqual({
      curve: [
        { time: 0, value: 0, outSlope: 'Infinity' },
        { time: 0.5, value: 1, outSlope: 0, outWeight: 0.9 },
        { time: 1, value: 0 },
      ],
      multiplier: 180,
      postWrapMode: 'loop',
    });
  });

  it('reads the oldest layout, with packed colours, a shell and fixed slots', async () => {
    const { systems } = await read(
      'serializedVersion: 2',
      'moveWithTransform: 1',
      'speed: 2',
      'startDelay: .5',
      'InitialModule: {startColor: {minMaxState: 0, maxColor: {serializedVersion: 2, rgba: 4278190335}}}',
      'ShapeModule: {enabled: 1, type: 1, radius: 3, randomDirection: 1}',
      'EmissionModule: {enabled: 1, m_Type: 1, rate: {scalar: 4}, cnt0: 5, time0: 1, cnt1: 30, m_BurstCount: 1}',
    );
    expect(systems[0]).toMatchObject({
      main: { simulationSpace: 'local', simulationSpeed: 2, startDelay: 0.5, startColor: [1, 0, 0, 1] },
      shape: { shapeType: 'sphere', radius: 3, radiusThickness: 0, randomDirectionAmount: 1 },
      emission: { rateOverTime: 0, rateOverDistance: 4, bursts: [{ time: 1, count: 5 }] },
    });
  });

  it('reports what it holds within range or leaves out, in modules that are on', async () => {
    const { report } = await read(
      'InitialModule: {startLifetime: {scalar: Infinity}}',
      'CollisionModule: {enabled: 1, collisionMode: 1}',
      'NoiseModule: {enabled: 0, quality: 0}',
    );
    expect(report).toContain('Start Lifetime: Infinity is out of range, and became 1000000');
    expect(report).toContain('Collision: 2D mode.');
    expect(report).not.toContain('Noise');
  });
});

it.each([
  ['', 'the file is empty'],
  ['version https://git-lfs.github.com/spec/v1\n', 'Git LFS pointer'],
  ['\0\0\0\0 2019.4.1f1\0', "Unity's binary format (Unity 2019.4.1f1)"],
  ['{"format": "kunai-vfx"}', 'not a Unity file'],
  [prefab(gameObject(10, 'Crate', {})), 'it has no particle system'],
  [prefab(gameObject(10, 'A', {}), document('VisualEffect', 20)), 'plays a VFX Graph'],
  [prefab(instance(1024, 7, 0)), 'Import it from within its Unity project'],
  [prefab(document('GameObject', 1, 'm_Component:', '- component: {fileID: 5}')), 'cut short: it lacks its object 5'],
  [prefab(document('GameObject', 1, 'm_Name: [a')), 'fx.prefab:6: the file is damaged'],
  [
    prefab(gameObject(10, 'A', { system: ['lengthInSec: 1,5'] })),
    'fx.prefab: A: lengthInSec: expected a number, found "1,5".',
  ],
])('says why it refuses file %#', async (text, message) => {
  await expect(importFrom({ 'fx.prefab': text })).rejects.toThrow(message);
});
