/** Reads the effects that an effect nests, and those that they nest. */
import { basename, isAbsolute } from 'pathe';
import type { ReadBytes } from '../../assets/read-bytes';
import { causeOf } from '../../base/report';
import type { Effect } from '../../format/effect';
import { nestedFilesOf, nestingLimits } from '../../format/nesting';
import { parseEffect } from '../../format/read';
import { mapReferences, referenceThrough } from '../../format/references';

export type NestedFile =
  /** It names its files as the outermost effect would. */
  | { readonly effect: Effect; readonly bytes: number }
  /** `isLost` if there was nothing to read. */
  | { readonly fault: string; readonly isLost?: boolean };

/** By `keyOf` their references. */
export type NestedFiles = ReadonlyMap<string, NestedFile>;

/** The same for each way to spell a path from one folder. */
export const keyOf = (reference: string): string => referenceThrough(reference, basename(reference));

export const tooLarge = `the nested effects together pass the limit of ${nestingLimits.bytes / 2 ** 20} MiB.`;

/** It never rejects. Each file is read once, so a cycle ends. */
export async function readNestedFiles(effect: Effect, readBytes: ReadBytes): Promise<NestedFiles> {
  const files = new Map<string, NestedFile>();
  let total = 0;
  const parse = (key: string, bytes: Uint8Array): NestedFile => {
    if ((total += bytes.length) > nestingLimits.bytes) return { fault: tooLarge };
    try {
      const saved = parseEffect(new TextDecoder().decode(bytes), basename(key));
      return { effect: mapReferences(saved, (own) => referenceThrough(key, own)), bytes: bytes.length };
    } catch (error) {
      return { fault: causeOf(error) };
    }
  };
  let level = [effect];
  for (let depth = 1; depth < nestingLimits.depth; depth++) {
    const keys = [...new Set(level.flatMap(nestedFilesOf).map(keyOf))].filter((key) => !files.has(key));
    const reads = await Promise.allSettled(
      keys.slice(0, Math.max(0, nestingLimits.files - files.size)).map((key) => readBytes(key)),
    );
    level = keys.flatMap((key, i) => {
      const read = reads.at(i);
      let file: NestedFile = { fault: `an effect can nest no more than ${nestingLimits.files} different files.` };
      if (read?.status === 'fulfilled') file = parse(key, read.value);
      else if (read) file = { fault: lostText(key, causeOf(read.reason)), isLost: true };
      files.set(key, file);
      return 'effect' in file ? file.effect : [];
    });
  }
  return files;
}

function lostText(key: string, cause: string): string {
  // The editor names files in full, and a path would be most of its message.
  const sentence = `${(isAbsolute(key) ? cause.replace(key, basename(key)) : cause).replace(/\.$/, '')}.`;
  return cause.includes(basename(key)) ? sentence : `${key} could not be loaded: ${sentence}`;
}
