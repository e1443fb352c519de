/** Turns an effect into a Unity 6 prefab, its materials, textures and models, and a report. */
import { dequal } from 'dequal';
import { basename, dirname, relative } from 'pathe';
import { defaultsOf } from '../../../fields/fields';
import type { ReadBytes } from '../../../assets/read-bytes';
import { pickBackends } from '../../../compiler/forecast/backends';
import { allSystems, type Effect, effectFields, type System } from '../../../format/effect';
import { EffectError } from '../../../base/effect-error';
import { linksOf } from '../../../format/links';
import { stack } from '../../../stack/stack';
import type { Collider } from '../../../stack/world';
import { type ColorSettings, readColorSettings, toGamma } from '../format/color-settings';
import { withScale } from '../format/curves';
import { listAt, named, put, type Raw } from '../format/raw';
import { readDocuments } from '../format/read-yaml';
import { type Note, Report, type Say } from '../../../base/report';
import { drawsModel, drawsParticles } from '../../../stack/render-modes/render-modes';
import { nothing } from '../../../stack/unity-layout';
import { AssetWriter, type ReadFormer } from './asset-writer';
import { ObjectIds } from './object-ids';
import { type BuiltObject, PrefabBuilder } from './prefab-builder';
import { withUnityRenderMode, writeMeshes } from './write-geometry';
import { writeMaterial } from './write-material';
import { reportRest, writeModules } from './write-modules';
import { colorOf } from '../../../fields/formula';
import { reportBakedParameters, withPointsBaked } from '../../baked-parameters';
import { withSteadyIntensity } from './with-steady-intensity';
import { signalsOfSystems } from '../../../format/signals';
import { withoutExpressions } from './without-expressions';
import { linkExpressions } from '../../../format/expressions';

export interface Exported {
  /** By path from the prefab's folder. */
  readonly files: ReadonlyMap<string, Uint8Array | string>;
  readonly notes: readonly Note[];
}

/** How deep and wide a box is that stands for the inside of a plane. */
const halfSpace = 1000;

function withUnityShape(system: System, say: Say): System {
  const { shape } = system;
  if (shape.shapeType === 'skinnedMeshRenderer') {
    if (shape.enabled) say('approximated', 'Shape: the animated model is taken at rest.');
    return { ...system, shape: { ...shape, shapeType: 'mesh' } };
  }
  if (shape.shapeType !== 'dissolveEdge') return system;
  if (shape.enabled) say('approximated', 'Shape: the edge of a dissolve became a sphere.');
  return { ...system, shape: { ...shape, shapeType: 'sphere' } };
}

/** Unity's light has no alpha, so the intensity takes that in. */
function withUnityLight(system: System, { hasGammaLights }: ColorSettings): System {
  const { color, intensity } = system.lights;
  const encoded = hasGammaLights ? toGamma : Number;
  return {
    ...system,
    lights: { ...system.lights, intensity: withScale(intensity, (scale) => encoded(scale * colorOf(color)[3])) },
  };
}

/** Whether a module has settings that are worth keeping while it is not in use. */
function isSet(system: System, name: 'lights' | 'material' | 'trailMaterial'): boolean {
  return !dequal({ ...system[name], enabled: false }, { ...defaultsOf(stack[name].fields), enabled: false });
}

/** Unity's list is never empty. */
function withOneSubEmitterEntry(system: System): System {
  const { subEmitters } = system;
  if (subEmitters.subEmitters.length > 0) return system;
  return {
    ...system,
    subEmitters: { ...subEmitters, subEmitters: [defaultsOf(stack.subEmitters.fields.subEmitters.item)] },
  };
}

function addVolume({ shape, size, radius, height }: Collider, object: BuiltObject, say: Say): Raw {
  const common = { m_Material: nothing, m_IsTrigger: 1, m_Enabled: 1, m_Center: named('xyz', [0, 0, 0]) };
  if (shape === 'sphere') return object.add('SphereCollider', { serializedVersion: 3, ...common, m_Radius: radius });
  if (shape === 'capsule')
    return object.add('CapsuleCollider', {
      serializedVersion: 2,
      ...common,
      m_Radius: radius,
      m_Height: height,
      m_Direction: 1,
    });
  if (shape === 'box')
    return object.add('BoxCollider', { serializedVersion: 3, ...common, m_Size: named('xyz', size) });
  say('approximated', `Triggers: a plane became a box of ${halfSpace} m.`);
  const behind = {
    m_Center: named('xyz', [0, -halfSpace / 2, 0]),
    m_Size: named('xyz', [halfSpace, halfSpace, halfSpace]),
  };
  return object.add('BoxCollider', { serializedVersion: 3, ...common, ...behind });
}

function addSurroundings(system: System, particles: Raw, builder: PrefabBuilder, root: BuiltObject, say: Say): void {
  const { name, collision, trigger, lights } = system;
  const planes = collision.type === 'planes' ? collision.colliders.filter(({ shape }) => shape === 'plane') : [];
  if (planes.length < collision.colliders.length)
    say('left out', "Collision: its own colliders. Unity takes either planes or the scene's colliders.");
  put(
    particles,
    'CollisionModule.m_Planes',
    planes.map((plane) => builder.addObject(`${name} Plane`, root, plane).transform),
  );
  put(
    particles,
    'TriggerModule.primitives',
    // Those of a module that is off must not trip the game's own physics.
    trigger.colliders.map((volume) =>
      addVolume(volume, builder.addObject(`${name} Trigger`, root, volume, trigger.enabled), say),
    ),
  );
  if (lights.enabled || isSet(system, 'lights')) {
    const template = {
      m_Enabled: 1,
      serializedVersion: 11,
      m_Type: 2,
      m_Color: named('rgba', colorOf(lights.color).with(3, 1)),
      m_Intensity: 1,
      m_Range: 1,
    };
    put(particles, 'LightsModule.light', builder.addObject(`${name} Light`, root, {}, false).add('Light', template));
  }
}

async function addFiles(system: System, particles: Raw, renderer: Raw, assets: AssetWriter, say: Say): Promise<void> {
  const { name, shape, trails, material, trailMaterial } = system;
  if (shape.shapeType === 'mesh') put(particles, 'ShapeModule.m_Mesh', await assets.mesh(shape.mesh, say));
  if (shape.useTexture && shape.texture) {
    put(particles, 'ShapeModule.m_Texture', await assets.texture(shape.texture, { isReadable: true }, say));
  }
  await writeMeshes(system, renderer, assets, say);
  // Blending frames takes the second UV and the blend factor.
  if (material.flipbookBlending)
    Object.assign(renderer, { m_UseCustomVertexStreams: 1, m_VertexStreams: '000103040508' });

  const own = { ...material, texture: material.texture || 'builtin:dot' };
  const isPainted = drawsParticles(system) || isSet(system, 'material');
  const materials = [isPainted ? await writeMaterial(name, own, drawsModel(system), assets, say) : nothing];
  if (system.textureSheetAnimation.enabled && assets.lacking.has(material.texture)) {
    say('approximated', 'Texture Sheet Animation is off, since the dot that stands in has no frames.');
    put(particles, 'UVModule.enabled', 0);
  }
  if (trails.enabled || isSet(system, 'trailMaterial')) {
    const settings = trailMaterial.enabled || !trails.enabled ? trailMaterial : { ...material, texture: '' };
    const strip = { ...settings, texture: settings.texture || 'builtin:beam', flipbookBlending: false };
    materials.push(await writeMaterial(`${name} Trail`, strip, trails.textureMode !== 'stretch', assets, say));
  }
  renderer.m_Materials = materials;
}

function idsOver(former: Uint8Array | undefined, file: string, say: Say): ObjectIds {
  try {
    return new ObjectIds(former ? readDocuments(former, file) : []);
  } catch (error) {
    if (!(error instanceof EffectError)) throw error;
    say('left out', 'The prefab that was there cannot be read, so references to its objects will break.');
    return new ObjectIds([]);
  }
}

/** Those of the Unity project that the prefab goes in, if it goes in one. */
function settingsAround(prefabPath: string, readFormer: ReadFormer): Promise<ColorSettings> {
  const root = /^(.*\/)(Assets|Packages)\//.exec(prefabPath)?.[1];
  return readColorSettings(async (path) => (root ? readFormer(relative(dirname(prefabPath), root + path)) : undefined));
}

/** `prefabPath` is absolute. */
export async function exportPrefab(
  effect: Effect,
  prefabPath: string,
  readBytes: ReadBytes,
  readFormer: ReadFormer = async () => undefined,
): Promise<Exported> {
  // Its parameters may have been given other defaults since it was read.
  effect = linkExpressions(effect);
  const file = basename(prefabPath);
  const stem = file.replace(/\.prefab$/i, '');
  const report = new Report();
  const ids = idsOver(await readFormer(file), file, report.about(file));
  const builder = new PrefabBuilder(ids);
  const assets = new AssetWriter(effect, `${stem}-files`, readBytes, readFormer);
  const colors = await settingsAround(prefabPath, readFormer);
  reportRest('Effect', effectFields, { ...effect }, ['name'], report.about(effect.name));
  reportBakedParameters(effect, report.about(effect.name));
  for (const { name } of effect.meshes) report.about(name)('left out', 'The mesh and its dissolve.');

  const root = builder.addObject(stem);
  const all = allSystems(withPointsBaked(effect));
  const objects = new Map<System | undefined, BuiltObject>([[undefined, root]]);
  const built = [];
  const picks = pickBackends(effect);
  for (const [index, { system: original, ancestors }] of all.entries()) {
    const say = report.about(original.name);
    const system = withUnityLight(
      withUnityShape(withUnityRenderMode(withSteadyIntensity(withoutExpressions(original, say), say), say), say),
      colors,
    );
    const object = builder.addObject(system.name, objects.get(ancestors.at(-1)), system.transform, system.active);
    objects.set(original, object);
    if (system.backend !== 'cpu' && picks[index].backend === 'gpu') say('approximated', 'Unity runs it on the CPU.');
    if (system.noise.enabled) say('approximated', "Noise: the pattern is Unity's, so paths differ.");
    const { particles, renderer } = writeModules(withOneSubEmitterEntry(system), say);
    const { startOn } = signalsOfSystems(all)[index];
    if (startOn && !effect.signals.some(({ name, automatic }) => automatic && name === startOn)) {
      say('approximated', `Play On Awake is off, so a script must call Play() in place of the signal "${startOn}".`);
      particles.playOnAwake = 0;
    }
    put(particles, 'EmissionModule.m_BurstCount', system.emission.bursts.length);
    built.push({ object, particles, reference: object.add('ParticleSystem', particles) });
    object.add('ParticleSystemRenderer', renderer);
    addSurroundings(system, particles, builder, root, say);
    await addFiles(system, particles, renderer, assets, say);
  }
  for (const [i, { subEmitters, customSpace }] of linksOf(all).entries()) {
    const { particles } = built[i];
    const { system } = all[i];
    for (const [entry, child] of subEmitters.entries()) {
      if (child === undefined) continue;
      put(listAt(particles, 'SubModule.subEmitters')[entry] as Raw, 'emitter', built[child].reference);
      if (all[child].ancestors.includes(system)) continue;
      report.about(system.name)(
        'approximated',
        `Unity wants the sub-emitter ${all[child].system.name} to be a child of this system.`,
      );
    }
    if (system.main.simulationSpace === 'custom') {
      particles.moveWithCustomTransform = (customSpace === undefined ? root : built[customSpace].object).transform;
    }
  }
  for (const part of ids.lost)
    report.about(file)('left out', `The prefab that was there had ${part}. References to it will break.`);
  assets.output.contents.set(file, builder.text);
  await assets.addMeta(file, 'PrefabImporter', {});
  return { files: assets.output.contents, notes: report.notes };
}
