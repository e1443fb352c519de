/** Turns a tree of Unity's objects into an effect, its files and a report. */
import { EffectError } from '../../../base/effect-error';
import { limits } from '../../../base/limits';
import { Pose } from '../../../base/pose';
import type { Report } from '../../../base/report';
import { forecastOf } from '../../../compiler/forecast/forecast-of';
import { lastBirthOf } from '../../../compiler/forecast/play-length';
import { most } from '../../../fields/curve-range';
import type { Parameter } from '../../../fields/parameters';
import { allSystems, type Effect, formatName, formatVersion, mapSystems, type System } from '../../../format/effect';
import { effectFromJson } from '../../../format/read';
import type { Imported } from '../../imported';
import { OutputFiles, remembered } from '../../output-files';
import { readColorSettings } from '../format/color-settings';
import { at, numberAt } from '../format/raw';
import { type Assets, withAppearance } from './appearance';
import { ColorSpace } from './color-space';
import type { CutOut } from './cut-out';
import { componentOf, type GameObject, has, transformOf } from './hierarchy';
import { type Links, linkSystems, withLinks } from './links';
import { Materials } from './materials';
import { Meshes } from './meshes';
import { withColorsEncoded } from './particle-colors';
import { StartSignals } from './play-on-awake';
import { PrefabLibrary } from './prefab-library';
import { previewHeightOf } from './preview-height';
import { Project, type ProjectFiles } from './project';
import { readModules } from './read-modules';
import { rendererTypes, systemsOfRenderer } from './renderers';
import { type Scene, withSurroundings } from './surroundings';
import { Textures } from './textures';
import { isTransform } from './unity-object';

interface Conversion extends Scene {
  readonly links: Map<GameObject, Links>;
  readonly starts: StartSignals;
  readonly parameters: Parameter[];
  readonly report: Report;
}

async function convertSystem(object: GameObject, conversion: Conversion): Promise<System> {
  const say = conversion.report.about(object.name);
  const particles = componentOf(object, 'ParticleSystem')!;
  const renderer = componentOf(object, 'ParticleSystemRenderer');
  for (const part of object.components) if (/^ParticleSystem(Renderer)?$/.test(part.type)) conversion.used.add(part);
  try {
    if (!at(particles, 'InitialModule'))
      throw new EffectError('the file is damaged or cut short: it lacks InitialModule.');
    const stored = readModules(particles, renderer ?? {}, say);
    const isDecoded = numberAt(renderer, 'm_ApplyActiveColorSpace', 1) !== 0;
    const plain = isDecoded
      ? stored
      : conversion.space.choose({ gamma: stored, linear: withColorsEncoded(stored) }, say);
    const main = { ...plain.main, startOn: conversion.starts.startOf(object, say) };
    const linked = withLinks({ ...plain, main }, conversion.links.get(object)!);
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
      conversion.report.about(object.name)('approximated', 'It is inactive in Unity, and comes in switched off.');
    const children = await convertAll(object.children, passed, true, conversion);
    systems.push({ ...system, name: object.name, active, transform: transformOf(pose), children });
  }
  return systems;
}

/** How long an effect that plays once lasts. There is no such time for one that loops, waits or is carried about. */
function secondsOf(effect: Effect, { hierarchy }: Conversion): number | undefined {
  const systems = allSystems(effect).flatMap(({ system }) => (system.active ? system : []));
  const subEmitters = systems.flatMap(({ subEmitters: { enabled, subEmitters: list } }) => (enabled ? list : []));
  const own = systems.filter(({ name }) => !subEmitters.some(({ emitter }) => emitter === name));
  const goes = effect.systems.some(({ main }) => main.stopAction === 'destroy' || main.stopAction === 'disable');
  const isCarried = !goes && hierarchy.all.some((object) => has(object, 'TrailRenderer'));
  const emitting = own.filter((system) => lastBirthOf(system) >= 0);
  if (isCarried || emitting.some(({ main }) => main.loop) || effect.signals.length > 0) return undefined;
  const lastBirth = Math.max(
    ...emitting.map((system) => (most(system.main.startDelay) + lastBirthOf(system)) / system.main.simulationSpeed),
  );
  const seconds = Math.ceil(10 * (lastBirth + forecastOf(effect).memory)) / 10;
  return seconds > 0 && seconds < limits.magnitude ? seconds : undefined;
}

const isActive = ({ active, parent }: GameObject): boolean => active && (!parent || isActive(parent));

/** The systems that stand for meshes, trails and lines. They wait for no system's signal, so they lie at the top. */
async function convertRenderers(effect: Effect, conversion: Conversion): Promise<System[]> {
  const { hierarchy, report, used } = conversion;
  const renderers = hierarchy.all.flatMap((object) =>
    object.components.filter(({ type }) => rendererTypes.includes(type)).map((component) => ({ object, component })),
  );
  if (renderers.length === 0) return [];
  const stage = { ...conversion, seconds: secondsOf(effect, conversion) };
  const others = allSystems(effect);
  const names = new Set(others.map(({ system }) => system.name));
  const systems: System[] = [];
  for (const { object, component } of renderers) {
    const { type, data } = component;
    const say = report.about(object.name);
    for (const part of object.components)
      if (part === component || (type === 'MeshRenderer' && part.type === 'MeshFilter')) used.add(part);
    if (others.length + systems.length >= limits.systems) {
      say('left out', `The ${type}, for the limit of ${limits.systems} systems.`);
      continue;
    }
    const active = isActive(object) && numberAt(data, 'm_Enabled', 1) !== 0;
    const made = await systemsOfRenderer(type, object, data, stage, say);
    if (!active && made.length > 0) say('approximated', `Its ${type} is off in Unity, and comes in switched off.`);
    for (const system of made) {
      if (others.length + systems.length === limits.systems) {
        say('left out', `Further materials of the ${type}, for the limit of ${limits.systems} systems.`);
        break;
      }
      const stem = names.has(object.name) ? `${object.name} ${type.replace('Renderer', '')}` : object.name;
      let name = stem;
      for (let copy = 2; names.has(name); copy++) name = `${stem} ${copy}`;
      names.add(name);
      systems.push({ ...system, name, active });
    }
  }
  return systems;
}

function reportComponents({ hierarchy, used, report }: Conversion): void {
  for (const { name, components, source } of hierarchy.all) {
    if (source?.note) report.about(source.note.subjects[0])(source.note.kind, source.note.text);
    for (const component of components) {
      if (isTransform(component) || used.has(component)) continue;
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

/** Converts the effects of one project, which share the files that it writes. */
export class Converter {
  readonly library: PrefabLibrary;
  private readonly project: Project;
  private readonly output: OutputFiles;
  /** By colour space, which is told from each effect where the project does not say. */
  private readonly assets = new Map<string, Assets>();

  /** The search for files spreads from `start`. Those that are written go in `folder`, beside the effects. */
  constructor(files: ProjectFiles, start: string, folder: string) {
    this.project = new Project(files, start);
    this.library = new PrefabLibrary(this.project);
    this.output = new OutputFiles(folder);
  }

  /** `top` is the effect's first object, where it stood. Throws an `EffectError`. */
  async convert(hierarchy: CutOut, top: GameObject, name: string, report: Report): Promise<Imported> {
    const emitters = hierarchy.all.filter((object) => has(object, 'ParticleSystem'));
    if (emitters.length > limits.systems) {
      throw new EffectError(
        `it has more than the limit of ${limits.systems} particle systems. Import its parts one by one.`,
      );
    }
    const say = report.about(name);
    const { position } = transformOf(top.pose);
    if (position.some((part) => part !== 0)) {
      const text = `The root's position (${position.join(', ')}), which a game sets when it spawns the effect.`;
      report.about(top.name)('left out', text);
    }
    const assets = await this.assetsFor(emitters);
    if (assets.space.settings.space === 'gamma')
      say(
        'approximated',
        'Its project blends in Gamma space. In linear light, as in the editor, soft edges look wider.',
      );
    const conversion: Conversion = {
      ...assets,
      hierarchy,
      library: this.library,
      report,
      links: linkSystems(emitters, hierarchy, report),
      starts: new StartSignals(hierarchy),
      parameters: [],
      used: new Set(),
    };
    const { starts, parameters } = conversion;
    const header = { format: formatName, version: formatVersion, name: name.slice(0, limits.nameLength) };
    const own = await convertAll(hierarchy.roots, new Pose(), true, conversion);
    const particles = { ...effectFromJson(header), signals: starts.signals, systems: own };
    const systems = [...own, ...(await convertRenderers(particles, conversion))];
    reportComponents(conversion);
    if (systems.length === 0) throw new EffectError('it has no particle system, and its line has no points.');
    const previewHeight = previewHeightOf(systems);
    if (previewHeight > 0)
      say('approximated', 'It seems made for the air, so the editor shows it above the ground. Games ignore that.');
    const effect = withinParticleLimit({ ...particles, previewHeight, parameters, systems }, report);
    // A layer may have replaced a texture by one that was made from it.
    const text = JSON.stringify(effect);
    const files = new Map([...this.output.contents].filter(([file]) => text.includes(JSON.stringify(file))));
    return { effect: effectFromJson({ ...header, ...effect }), files, notes: report.notes };
  }

  private async assetsFor(emitters: readonly GameObject[]): Promise<Assets> {
    const { project, output } = this;
    const space = new ColorSpace(
      await readColorSettings((file) => project.files.read(file)),
      emitters.map((object) => componentOf(object, 'ParticleSystemRenderer') ?? {}),
    );
    return remembered(this.assets, space.name, () => {
      const textures = new Textures(project, output, space);
      const materials = new Materials(project, textures, space);
      return { space, textures, materials, meshes: new Meshes(project, output, space) };
    });
  }
}
