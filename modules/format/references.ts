/** The files that an effect refers to. Paths use `/` on every platform. */
import { dirname, isAbsolute, relative, resolve } from 'pathe';
import { defaultsOf, type ImageField, type ModelField } from '../fields/fields';
import { memoized } from '../base/memoized';
import { type Effect, effectFields, type System } from './effect';
import { mapTextFields } from './text-fields';
import { isFileReference } from './builtin';

/** Rewrites every reference to a file, in modules that are off too. */
export function mapReferences(
  effect: Effect,
  change: (reference: string, field: ImageField | ModelField) => string,
): Effect {
  return mapTextFields(effect, (value, field) =>
    (field.kind === 'image' || field.kind === 'model') && isFileReference(value) ? change(value, field) : value,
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
