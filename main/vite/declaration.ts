/** `spark.vfx.d.ts`, beside `spark.vfx`, is where TypeScript looks for the type of its import. */
import { readFile, writeFile } from 'node:fs/promises';
import { allSystems, type Effect } from '../../modules/format/effect';

const heading = '// Written by kunai-vfx/vite.';

const union = (parts: readonly { name: string }[]): string =>
  [...new Set(parts.map(({ name }) => JSON.stringify(name)))].join(' | ') || 'never';

export function declarationOf(effect: Effect): string {
  const systems = allSystems(effect).map(({ system }) => system);
  return `${heading}
import type { ImportedEffect } from 'kunai-vfx';
declare const effect: ImportedEffect<${union(systems)}, ${union(effect.meshes)}>;
export default effect;
`;
}

/** One that somebody else wrote stays. */
export async function declare(file: string, effect: Effect): Promise<void> {
  const [path, text] = [`${file}.d.ts`, declarationOf(effect)];
  const present = await readFile(path, 'utf8').catch(() => undefined);
  if (present === undefined) await writeFile(path, text, { flag: 'wx' });
  else if (present.startsWith(heading) && present.replaceAll('\r', '') !== text) await writeFile(path, text);
}
