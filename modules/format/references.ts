/** The files that an effect refers to. Paths use `/` on every platform. */
import { dirname, isAbsolute, relative, resolve } from 'pathe';
import { defaultsOf } from '../fields/fields';
import { memoized } from '../base/memoized';
import { type Effect, effectFields, mapTextFields, type System } from './effect';

export const builtinPrefix = 'builtin:';

export function isFileReference(reference: string): boolean {
  return reference !== '' && !reference.toLowerCase().startsWith(builtinPrefix);
}

type FileKind = 'image' | 'model';

/** Rewrites every reference to a file, in modules that are off too. */
export function mapReferences(effect: Effect, change: (reference: string, kind: FileKind) => string): Effect {
  return mapTextFields(effect, (value, { kind }) =>
    (kind === 'image' || kind === 'model') && isFileReference(value) ? change(value, kind) : value,
  );
}

function filesIn(effect: Effect): string[] {
  const found: string[] = [];
  mapReferences(effect, (reference) => (found.push(reference), reference));
  return found;
}

/** The editor asks every second, and an edit leaves most systems the same objects. */
const filesOfBranch = memoized((system: System): string[] =>
  filesIn({ ...defaultsOf(effectFields), systems: [system], meshes: [] }),
);

export function referencedFiles(effect: Effect): string[] {
  return [...new Set([...filesIn({ ...effect, systems: [] }), ...effect.systems.flatMap(filesOfBranch)])];
}

/** `effectPath` is absolute, and so is the result. */
export function resolveReference(effectPath: string, reference: string): string {
  return resolve(dirname(effectPath), reference);
}

/** How the effect at `effectPath` names a file. One on another drive stays absolute. */
export function referenceTo(effectPath: string, filePath: string): string {
  if (!isAbsolute(filePath)) return filePath;
  const reference = relative(dirname(effectPath), filePath);
  return isFileReference(reference) ? reference : `./${reference}`;
}
