/** A reference names a file, or something built in. */

export const builtinPrefix = 'builtin:';

export function isFileReference(reference: string): boolean {
  return reference !== '' && !reference.toLowerCase().startsWith(builtinPrefix);
}
