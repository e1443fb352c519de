/** The files that an effect refers to. Paths use `/` on every platform. */
import { dirname, isAbsolute, relative, resolve } from 'pathe';
import type { AnyValues } from '../fields/fields';
import { stackEntries } from '../stack/stack';
import { type Effect, mapSystems } from './effect';

export const builtinPrefix = 'builtin:';

export function isFileReference(reference: string): boolean {
  return reference !== '' && !reference.toLowerCase().startsWith(builtinPrefix);
}

/** Rewrites every reference to a file, in modules that are off too. */
export function mapReferences(effect: Effect, change: (reference: string) => string): Effect {
  return mapSystems(effect, (system) => {
    const modules = stackEntries.map(([name, { fields }]) => {
      const settings = Object.entries(system[name] as AnyValues).map(([field, value]) => {
        const isFile = fields[field]?.kind === 'image' && isFileReference(value as string);
        return [field, isFile ? change(value as string) : value];
      });
      return [name, Object.fromEntries(settings)];
    });
    return { ...system, ...Object.fromEntries(modules) };
  });
}

export function referencedFiles(effect: Effect): string[] {
  const found = new Set<string>();
  mapReferences(effect, (reference) => (found.add(reference), reference));
  return [...found];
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
