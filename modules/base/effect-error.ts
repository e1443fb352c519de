/** Bad input. Its message names the file, the field and the cause, and is ready to show. */
export class EffectError extends Error {
  override readonly name = 'EffectError';
}
