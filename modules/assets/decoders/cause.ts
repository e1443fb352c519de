/** Workers and Emscripten reject with all sorts of things. */
export function causeOf(error: unknown): string {
  const { message } = Object(error) as { message?: unknown };
  return message ? causeOf(message) : String(error).split('\n')[0].slice(0, 200);
}
