import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import type { Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';

export const textOf = (effect: object): string => JSON.stringify({ format: 'kunai-vfx', version: 1, ...effect });

export const nest = (name: string, file: string, nested: object = {}, rest: object = {}): object => ({
  name,
  nested: { file, ...nested },
  ...rest,
});

export function readerOf(files: Record<string, object>, asked: string[] = []): ReadBytes {
  return async (reference) => {
    asked.push(reference);
    if (!files[reference]) throw new Error('there is no such file');
    return new TextEncoder().encode(textOf(files[reference]));
  };
}

export function expand(effect: object, files: Record<string, object> = {}, asked?: string[]): Promise<Effect> {
  return expandNested(parseEffect(textOf(effect), 'outer.vfx'), readerOf(files, asked), 'outer.vfx');
}
