/** Between a file, whose references are relative, and the document, whose references are absolute. */
import { FieldError } from '../../modules/fields/validate';
import { limits } from '../../modules/base/limits';
import type { Effect } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { mapReferences, referenceTo, resolveReference } from '../../modules/format/references';
import { serializeEffect } from '../../modules/format/write';

export function effectFromText(text: string, path: string): Effect {
  return mapReferences(parseEffect(text, path), (reference) => resolveReference(path, reference));
}

/** Throws rather than give text that could not be opened again. */
export function effectToText(effect: Effect, path: string): string {
  const text = serializeEffect(mapReferences(effect, (file) => referenceTo(path, file)));
  checkFileSize(text);
  parseEffect(text, path);
  return text;
}

export function checkFileSize(text: string): void {
  if (new TextEncoder().encode(text).length > limits.fileBytes) {
    throw new FieldError([], `The file would be larger than the limit of ${limits.fileBytes / 2 ** 20} MiB.`);
  }
}
