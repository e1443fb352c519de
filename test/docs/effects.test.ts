import { expect, it } from 'vitest';
import { systemFields } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { stack } from '../../modules/stack/stack';
import '../support/simulation';
import { blocksOf, manualPages } from './markdown';

const systemMembers = [...Object.keys({ ...systemFields, ...stack }), 'transform', 'children'];

/** A block is a whole file, or some members of an effect or of a system. */
function fileOf(block: string): string {
  const members = JSON.parse(block.startsWith('{') ? block : `{${block}}`);
  const isSystem = Object.keys(members).every((name) => systemMembers.includes(name));
  return JSON.stringify({ format: 'kunai-vfx', version: 1, ...(isSystem ? { systems: [members] } : members) });
}

it.each(manualPages.filter((page) => blocksOf(page, 'json').length > 0))('reads the JSON in %s as effects', (page) => {
  for (const block of blocksOf(page, 'json')) expect(() => parseEffect(fileOf(block), page), block).not.toThrow();
});
