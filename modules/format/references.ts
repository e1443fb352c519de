/** The files that an effect refers to. Paths use `/` on every platform. */
import { dirname, isAbsolute, join, relative, resolve } from 'pathe';
import { defaultsOf, type ImageField, type ModelField } from '../fields/fields';
import { memoized } from '../base/memoized';
import { type Effect, effectFields, mapSystems, type System } from './effect';
import { mapTextFields } from './text-fields';
import { isFileReference } from './builtin';

const nestedField = { kind: 'effect', default: '' } as const;

/** Rewrites every reference to a texture, a model or a nested effect, in modules that are off too. */
export function mapReferences(
  effect: Effect,
  change: (reference: string, field: ImageField | ModelField | typeof nestedField) => string,
): Effect {
  const mapped = mapTextFields(effect, (value, field) =>
    (field.kind === 'image' || field.kind === 'model') && isFileReference(value) ? change(value, field) : value,
  );
  return mapSystems(mapped, (system) =>
    system.nested ? { ...system, nested: { ...system.nested, file: change(system.nested.file, nestedField) } } : system,
  );
}

function filesIn(effect: Effect): string[] {
  const found: string[] = [];
  mapReferences(effect, (reference) => (found.push(reference), reference));
  return found;
}

/** The editor asks every second, and an edit leaves most systems the same objects. */
const filesOfBranch = memoized((system: System): string[] =>
  filesIn({ ...defaultsOf(effectFields), parameters: [], variants: [], systems: [system], meshes: [] }),
);

export function referencedFiles(effect: Effect): string[] {
  return [...new Set([...filesIn({ ...effect, systems: [] }), ...effect.systems.flatMap(filesOfBranch)])];
}

/** Takes off `C:` or `//server/share`, above which `..` cannot climb. */
function splitRoot(path: string): [root: string, rest: string] {
  const [root] = /^(\/\/[^/]+\/[^/]+|[a-z]:(?=\/))?/i.exec(path)!;
  return [root.replace(/^.:/, (drive) => drive.toUpperCase()), path.slice(root.length) || '/'];
}

/** `effectPath` is absolute, and so is the result. */
export function resolveReference(effectPath: string, reference: string): string {
  const [[effectRoot, effect], [root, file]] = [effectPath, reference].map(splitRoot);
  return (root || effectRoot) + resolve(dirname(effect), file);
}

/** How the effect at `effectPath` names a file. One on another drive or share stays absolute. */
export function referenceTo(effectPath: string, filePath: string): string {
  const [[effectRoot, effect], [root, file]] = [effectPath, filePath].map(splitRoot);
  if (!isAbsolute(filePath) || root.toLowerCase() !== effectRoot.toLowerCase()) return filePath;
  const reference = relative(dirname(effect), file);
  return isFileReference(reference) ? reference : `./${reference}`;
}

/** How an effect names a file that `nested`, which is one of its own references, names as `reference`. */
export function referenceThrough(nested: string, reference: string): string {
  if (isAbsolute(nested)) return resolveReference(nested, reference);
  const joined = isAbsolute(reference) ? reference : join(dirname(nested), reference);
  return isFileReference(joined) ? joined : `./${joined}`;
}
