/** Turns a Unity prefab into an effect, its files and a report. */
import { basename, dirname, extname } from 'pathe';
import { EffectError } from '../../../base/effect-error';
import { Report } from '../../../base/report';
import type { Imported } from '../../imported';
import { Converter } from './converter';
import { cutOut } from './cut-out';
import { type GameObject, has, type Hierarchy, hierarchyOf } from './hierarchy';
import { isScene } from './prefab-library';
import type { ProjectFiles } from './project';
import { emits } from './scene-effects';
import { readWholeFile } from './whole-file';

const vfxGraphAdvice =
  'Kunai imports prefabs made with the Particle System (Shuriken), so rebuild it with that, or in Kunai';

/** A prefab with one such object is an effect. In a scene a line alone is not, since most are pointers and guides. */
export const makesSystem = (object: GameObject): boolean => emits(object) || has(object, 'LineRenderer');

export function whyEmpty({ objects }: Hierarchy, kind: 'prefab' | 'scene'): string {
  const all = [...objects.values()];
  const types = new Set(all.map(({ type }) => type));
  if (types.has('VisualEffect'))
    return `this ${kind} plays a VFX Graph, and has no particle system. ${vfxGraphAdvice}.`;
  if (types.has('ParticleAnimator') || types.has('ParticleRenderer')) {
    return `this ${kind} has Unity's legacy particles, and no particle system. Convert it with Unity's Legacy Particle Updater.`;
  }
  const missing = all.find(({ note }) => note?.kind === 'missing')?.note;
  if (missing) return `it has no particle system of its own. ${missing.text} Import it from within its Unity project.`;
  return `it has no particle system. Choose a ${kind} with a Particle System component on one of its objects.`;
}

/** Throws an `EffectError`. */
export async function readPrefabFile({ library }: Converter, path: string, bytes: Uint8Array): Promise<Hierarchy> {
  const documents = readWholeFile(bytes, path);
  if (documents.some(({ type }) => type === 'VisualEffectResource'))
    throw new EffectError(`this is a VFX Graph asset. ${vfxGraphAdvice}.`);
  if (isScene(documents)) throw new EffectError('this is a scene, so its name should end in .unity.');
  return hierarchyOf(await library.expand(documents, path));
}

/** `bytes` is the prefab at `path` in the project. Its files go in `folder`, beside the effect. Throws an `EffectError`. */
export async function importPrefab(
  files: ProjectFiles,
  path: string,
  bytes: Uint8Array,
  folder: string,
): Promise<Imported> {
  try {
    const converter = new Converter(files, dirname(path), folder);
    const whole = await readPrefabFile(converter, path, bytes);
    if (!whole.all.some(makesSystem)) throw new EffectError(whyEmpty(whole, 'prefab'));
    const name = basename(path, extname(path));
    return await converter.convert(cutOut(whole, whole.roots), whole.roots[0], name, new Report());
  } catch (error) {
    if (!(error instanceof EffectError) || error.message.startsWith(`${path}:`)) throw error;
    throw new EffectError(`${path}: ${error.message}`, { cause: error });
  }
}
