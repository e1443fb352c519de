/** Bad input. Its message names the file, the field and the cause, and is ready to show. */
export class EffectError extends Error {
  override readonly name = 'EffectError';
}

/** For a message that lists the names that there are. */
export const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ') || 'none';
