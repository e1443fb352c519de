/** An effect from anywhere can name any image on the machine, so an output takes none from outside its project unasked. */
import type { NestedUse } from '../files/nested-uses';
import { portablePath } from '../files/portable-path';
import { isWithin, projectOf, realPathOf } from '../files/project';
import { type EffectSource, usedFiles } from '../files/used-files';

export interface OutsideFile extends NestedUse {
  /** Where it really is. */
  readonly path: string;
}

export interface OutsideFiles {
  /** None for an effect that is not saved. */
  readonly project?: string;
  readonly files: readonly OutsideFile[];
}

/** The files in use that are neither in the effect's project, nor among the `allowed` files and folders. */
export async function outsideFiles(source: EffectSource, allowed: readonly string[]): Promise<OutsideFiles> {
  const project = source.path === undefined ? undefined : await projectOf(source.path);
  const places = await Promise.all(allowed.map(realPathOf));
  const files = new Map<string, OutsideFile>();
  const nested = source.nested ?? [];
  for (const file of [...nested, ...(await usedFiles(source.effect, source.readBytes))]) {
    const named = source.pathOf(file.reference);
    // One that cannot be read cannot be taken.
    const isTaken = nested.includes(file) || (await source.readBytes(file.reference).catch(() => undefined));
    if (named === undefined || !isTaken) continue;
    const path = portablePath(await realPathOf(named));
    if (!places.some((place) => isWithin(place, path)) && !(await project?.holds(path)))
      files.set(path, { ...file, path });
  }
  return { project: project?.folder, files: [...files.values()] };
}

export function describeOutside(source: EffectSource, { project, files }: OutsideFiles): string[] {
  return [
    `${source.path}: it uses ${files.length === 1 ? 'a file' : 'files'} outside its project, ${project}:`,
    ...files.map(({ path, use }) => `  ${path} (${use.owner}: ${use.field})`),
  ];
}
