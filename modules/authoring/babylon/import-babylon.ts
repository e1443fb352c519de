/** Converts what `serialize()` gives for a `ParticleSystem`, a `GPUParticleSystem` or a `ParticleSystemSet` of Babylon.js. */
import { limits } from '../../base/limits';
import { Report, type Say } from '../../base/report';
import type { Vector3 } from '../../fields/values';
import { formatName, formatVersion } from '../../format/effect';
import { effectFromJson } from '../../format/read';
import type { Imported } from '../imported';
import { within } from '../json-faults';
import * as babylon from './babylon-file';
import { clamp, tidy } from './keys';
import { blendModes, drawsTwice } from './shading';
import { Source } from './source';
import { type Draft, systemOf, type Tree } from './system';
import { BabylonTextures, type FindImage } from './textures';

const deepest = limits.nesting / 2;

const unreadNames: Record<string, string> = {
  animations: 'Its animations of properties.',
  customShader: 'Its custom shader. It is drawn as a plain particle.',
  metadata: 'Its metadata.',
};

/** Reads the systems with their sub-emitters, and gives each a name of its own. */
class TreeReader {
  readonly all: Tree[] = [];
  private readonly names = new Set<string>();

  constructor(private readonly report: Report) {}

  nameFor = (wanted: string): string => {
    if (this.names.size === limits.systems) throw new Error(`it has more than the limit of ${limits.systems} systems.`);
    const title =
      wanted
        .replace(/[\p{Cc}/]/gu, ' ')
        .slice(0, limits.nameLength - 20)
        .trim() || 'Particles';
    let name = title;
    for (let copy = 2; this.names.has(name); copy++) name = `${title} ${copy}`;
    this.names.add(name);
    return name;
  };

  read(given: Record<string, unknown>, depth = 1): Tree {
    if (depth > deepest) throw new Error(`its sub-emitters nest deeper than the limit of ${deepest} levels.`);
    const name = this.nameFor(typeof given.name === 'string' ? given.name : '');
    const system = within(name, () => babylon.system.parse(given));
    // Before emitters had types, a system held the members of a box itself.
    const emitter =
      system.particleEmitterType ?? within(name, () => babylon.emitter.parse({ ...given, type: undefined }));
    const say = this.report.about(name);
    for (const member of babylon.unreadMembers(given))
      say(
        'left out',
        Object.hasOwn(unreadNames, member)
          ? unreadNames[member]
          : `The setting "${member.slice(0, 60)}", which is not known.`,
      );
    const tree: Tree = { name, source: new Source(system, say), emitter, links: [], order: 0 };
    this.all.push(tree);
    const cells = system.subEmitters;
    if (cells.length > 1)
      say(
        'approximated',
        'Each group of sub-emitters has its chance by itself. Babylon picks one group for each particle.',
      );
    let room: number = limits.subEmitters;
    for (const { particleSystem, ...link } of cells.flat()) {
      // Multiply-add takes two links.
      room -= particleSystem.blendMode === blendModes.multiplyAdd ? 2 : 1;
      if (room < 0) say('left out', `Sub-emitters past the limit of ${limits.subEmitters} links.`);
      else tree.links.push({ ...link, chance: 1 / cells.length, child: this.read(particleSystem, depth + 1) });
    }
    return tree;
  }
}

/** Babylon draws by group, and then in the order of making, which puts sub-emitters last. Added light needs no order. */
function setDrawOrder(all: readonly Tree[], roots: readonly Tree[]): void {
  if (all.every(({ source }) => [blendModes.oneOne, blendModes.add].includes(source.system.blendMode))) return;
  const rank = (tree: Tree): number => 2 * tree.source.system.renderingGroupId + Number(!roots.includes(tree));
  let order = -1;
  for (const tree of all.toSorted((a, b) => rank(a) - rank(b))) tree.order = order += drawsTwice(tree.source) ? 2 : 1;
}

function placeOf({ source: { system, say } }: Tree, file: babylon.BabylonFile): Vector3 {
  // A set that makes its own emitter puts every system on it.
  if (file.emitter?.kind === 'Sphere') return [0, 0, 0];
  if (system.emitterId === undefined) return system.emitter;
  const mesh = file.meshes.find(({ id }) => id === system.emitterId);
  const place = mesh ? "that mesh's own position, with no turn or scale" : 'the origin';
  say('approximated', `It followed the mesh "${String(system.emitterId).slice(0, 60)}". It stands at ${place}.`);
  return mesh?.position ?? [0, 0, 0];
}

/** The ball that a set draws as its emitter, as one particle that stays. */
function ballOf(
  name: string,
  { diameter, color }: NonNullable<babylon.BabylonFile['emitter']>['options'],
  say: Say,
): Draft {
  say('approximated', "The set's sphere is one mesh particle, which has its glowing colour and takes no light.");
  const rgb = Array.isArray(color) ? color.slice(0, 3) : [color.r, color.g, color.b];
  return {
    name,
    main: {
      startSpeed: 0,
      startSize: Math.abs(diameter),
      startColor: [...rgb.map((part) => tidy(clamp(part))), 1],
      maxParticles: 1,
      ringBufferMode: 'pauseUntilReplaced',
    },
    emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
    renderer: { renderMode: 'mesh', model: 'builtin:sphere', alignment: 'local' },
    material: { texture: 'builtin:white', blend: 'opaque' },
  };
}

function readTrees(json: unknown, reader: TreeReader): { file: babylon.BabylonFile; roots: Tree[] } {
  const isMany = json instanceof Object && ('systems' in json || 'particleSystems' in json);
  const file = babylon.file.parse(isMany ? json : { systems: [json].flat() });
  const roots = (file.systems ?? file.particleSystems ?? []).map((system) => reader.read(system));
  if (roots.length === 0) throw new Error('it has no particle system.');
  return { file, roots };
}

/** The files that it makes are in `folder`. Rejects with an `EffectError` that starts with `name`. */
export async function importBabylon(
  json: unknown,
  name: string,
  folder: string,
  findImage: FindImage,
): Promise<Imported> {
  const report = new Report();
  const reader = new TreeReader(report);
  const { file, roots } = within(name, () => readTrees(json, reader));
  const textures = new BabylonTextures(folder, findImage);
  for (const tree of reader.all) tree.sprite = await textures.spriteOf(tree.source);
  setDrawOrder(reader.all, roots);
  const effect = within(name, () => {
    const systems = roots.map((tree) => systemOf(tree, placeOf(tree, file), reader.nameFor));
    const say = report.about(file.particleSystems ? 'The scene' : 'The set');
    if (file.particleSystems) say('left out', 'All but its particle systems.');
    if (file.emitter?.kind === 'Sphere') systems.push(ballOf(reader.nameFor('Sphere'), file.emitter.options, say));
    else if (file.emitter) say('left out', `Its emitter of the kind "${file.emitter.kind.slice(0, 60)}".`);
    return effectFromJson({ format: formatName, version: formatVersion, systems });
  });
  return { effect, files: textures.files, notes: report.notes };
}
