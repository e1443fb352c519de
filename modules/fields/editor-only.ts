/** Marks what only the editor, the commands and the reference read. The library's build leaves it out, so a game finds `undefined`. */
export function editorOnly<T>(value: T): T {
  return value;
}

/** `editorOnly`, for a title, a label, a unit or a sentence of help. */
export function doc(text: string): string {
  return text;
}
