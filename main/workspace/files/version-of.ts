import { createHash } from 'node:crypto';

/** By content, so that a touch or a checkout of the same text is no change. */
export function versionOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
