/** Turns a Unity prefab into an effect, its files and a report. */
import type { Imported } from '../../imported';
import { basename, dirname, extname } from 'pathe';
import { limits } from '../../../base/limits';
import { allSystems, type Effect, formatName, formatVersion, mapSystems, type System } from '../../../format/effect';
import { EffectError } from '../../../base/effect-error';
import { effectFromJson } from '../../../format/read';
import { Pose } from '../../../base/pose';
import { readColorSettings } from '../format/color-settings';
import { at, numberAt } from '../format/raw';
import type { UnityDocument } from '../format/read-yaml';
import { OutputFiles } from '../../output-files';
import { Report } from '../../../base/report';
import { withAppearance } from './appearance';
import { ColorSpace } from './color-space';
import { componentOf, type GameObject, hierarchyOf, transformOf } from './hierarchy';
import { type Links, linkSystems, withLinks } from './links';
import { Materials } from './materials';
import { Meshes } from './meshes';
import { withColorsEncoded } from './particle-colors';
import { isTransform, type Objects, PrefabLibrary } from './prefab-library';
import { previewHeightOf } from './preview-height';
import { Project, type ProjectFiles } from './project';
import { readModules } from './read-modules';
import { type Scene, withSurroundings } from './surroundings';
import { Textures } from './textures';
import { readWholeFile } from './whole-file';

interface Conversion extends Scene {
  readonly links: Map<GameObject, Links>;
  readonly report: Report;
}

const vfxGraphAdvice =
  'Kunai imports prefabs made with the Particle System (Shuriken), so rebuild it with that, or in Kunai';

function checkDocuments(documents: UnityDocument[]): void {
  if (documents.some(({ type }) => type === 'VisualEffectResource'))
    throw new EffectError(`this is a VFX Graph asset. ${vfxGraphAdvice}.`);
  if (documents.some(({ type }) => type === 'RenderSettings')) {
    throw new EffectError(
      'this is a scene. In Unity, drag the effect from the Hierarchy to the Project window, and import that prefab.',
    );
  }
}

function whyEmpty(objects: Objects, { notes }: Report): string {
  const types = new Set([...objects.values()].map(({ type }) => type));
  if (types.has('VisualEffect')) return `this prefab plays a VFX Graph, and has no particle system. ${vfxGraphAdvice}.`;
  if (types.has('ParticleAnimator') || types.has('ParticleRenderer')) {
    return "this prefab has Unity's legacy particles, and no particle system. Convert it with Unity's Legacy Particle Updater.";
  }
  const missing = notes.find(({ kind }) => kind === 'missing');
  if (missing) return `it has no particle system of its own. ${missing.text} Import it from within its Unity project.`;
  return 'it has no particle system. Choose a prefab with a Particle System component on it or on a child.';
}

async function convertSystem(object: GameObject, conversion: Conversion): Promise<System> {
  const say = conversion.report.about(object.name);
  const particles = componentOf(object, 'ParticleSystem')!;
  const renderer = componentOf(object, 'ParticleSystemRenderer');
  conversion.used.add(particles).add(renderer ?? particles);
  try {
    if (!at(particles, 'InitialModule'))
      throw new EffectError('the file is damaged or cut short: it lacks InitialModule.');
    const stored = readModules(particles, renderer ?? {}, say);
    const isDecoded = numberAt(renderer, 'm_ApplyActiveColorSpace', 1) !== 0;
    const plain = isDecoded
      ? stored
      : conversion.space.choose({ gamma: stored, linear: withColorsEncoded(stored) }, say);
    const linked = withLinks(plain, conversion.links.get(object)!);
    if (linked.noise.enabled) say('approximated', "Noise: the pattern is Kunai's, so paths differ.");
    return await withAppearance(
      await withSurroundings(linked, particles, conversion, say),
      particles,
      renderer,
      conversion,
      say,
    );
  } catch (error) {
    throw error instanceof EffectError ? new EffectError(`${object.name}: ${error.message}`) : error;
  }
}

/** `between` and `isActive` are what the objects between these and the nearest system above them add. */
async function convertAll(
  objects: GameObject[],
  between: Pose,
  isActive: boolean,
  conversion: Conversion,
): Promise<System[]> {
  const systems: System[] = [];
  for (const object of objects) {
    const pose = new Pose().copy(object.local).applyParent(between);
    const active = isActive && object.active;
    if (!conversion.links.has(object)) {
      systems.push(...(await convertAll(object.children, pose, active, conversion)));
      continue;
    }
    const system = await convertSystem(object, conversion);
    // Local scaling ignores the scale of parents, so that passes the system by and goes to its children.
    const passed = new Pose();
    if (system.main.scalingMode === 'local') {
      passed.takeScale(between);
      pose.takeScale(object.local);
    }
    if (!active)
      conversion.report.about(object.name)('approximated', 'It is inactive in the prefab, and comes in switched off.');
    const children = await convertAll(object.children, passed, true, conversion);
    systems.push({ ...system, name: object.name, active, transform: transformOf(pose), children });
  }
  return systems;
}

function reportComponents({ hierarchy, used, report }: Conversion): void {
  for (const { name, components } of hierarchy.all) {
    for (const component of components) {
      if (isTransform(component) || used.has(component.data)) continue;
      report.about(name)(
        'left out',
        component.type === 'MonoBehaviour' ? 'Scripts.' : `The ${component.type} component.`,
      );
    }
  }
}

function withinParticleLimit(effect: Effect, report: Report): Effect {
  const all = allSystems(effect);
  if (all.reduce((sum, { system }) => sum + system.main.maxParticles, 0) <= limits.effectParticles) return effect;
  const maxParticles = Math.floor(limits.effectParticles / all.length);
  return mapSystems(effect, (system) => {
    if (system.main.maxParticles <= maxParticles) return system;
    report.about(system.name)(
      'approximated',
      `Main, Max Particles: lowered to ${maxParticles}, to fit the limit of an effect.`,
    );
    return { ...system, main: { ...system.main, maxParticles } };
  });
}

async function convert(files: ProjectFiles, path: string, bytes: Uint8Array, folder: string): Promise<Imported> {
  const documents = readWholeFile(bytes, path);
  checkDocuments(documents);
  const [project, report, output] = [new Project(files, dirname(path)), new Report(), new OutputFiles(folder)];
  const library = new PrefabLibrary(project, report);
  const hierarchy = hierarchyOf(await library.expand(documents, path), report);
  const emitters = hierarchy.all.filter((object) => componentOf(object, 'ParticleSystem'));
  if (emitters.length === 0) throw new EffectError(whyEmpty(hierarchy.objects, report));

  const space = new ColorSpace(
    await readColorSettings((file) => files.read(file)),
    emitters.map((object) => componentOf(object, 'ParticleSystemRenderer') ?? {}),
  );
  if (space.settings.space === 'gamma') {
    report.about(basename(path))(
      'approximated',
      'Its project blends in Gamma space. In linear light, as in the editor, soft edges look wider.',
    );
  }
  const textures = new Textures(project, output, space);
  const conversion: Conversion = {
    hierarchy,
    library,
    report,
    space,
    textures,
    meshes: new Meshes(project, output, space),
    materials: new Materials(project, textures, space),
    links: linkSystems(emitters, hierarchy, report),
    used: new Set(),
  };
  const systems = await convertAll(hierarchy.roots, new Pose(), true, conversion);
  reportComponents(conversion);
  const header = {
    format: formatName,
    version: formatVersion,
    name: basename(path, extname(path)).slice(0, limits.nameLength),
  };
  const previewHeight = previewHeightOf(systems);
  if (previewHeight > 0)
    report.about(basename(path))(
      'approximated',
      `It seems made for the air, so its Preview Height is ${previewHeight} m. Games ignore that.`,
    );
  const effect = withinParticleLimit({ ...effectFromJson(header), previewHeight, systems }, report);
  // A layer may have replaced a texture by one that was made from it.
  const text = JSON.stringify(effect);
  const used = new Map([...output.contents].filter(([file]) => text.includes(JSON.stringify(file))));
  return { effect: effectFromJson({ ...header, ...effect }), files: used, notes: report.notes };
}

/** `bytes` is the prefab at `path` in the project. Its files go in `folder`, beside the effect. Throws an `EffectError`. */
export async function importPrefab(
  files: ProjectFiles,
  path: string,
  bytes: Uint8Array,
  folder: string,
): Promise<Imported> {
  try {
    return await convert(files, path, bytes, folder);
  } catch (error) {
    if (!(error instanceof EffectError) || error.message.startsWith(`${path}:`)) throw error;
    throw new EffectError(`${path}: ${error.message}`, { cause: error });
  }
}
