/** `spark.vfx.d.ts`, beside `spark.vfx`, is where TypeScript looks for the type of its import. */
import { readFile, writeFile } from 'node:fs/promises';
import { allSystems, type Effect } from '../../modules/format/effect';
import { cueNames, signalNames } from '../../modules/format/signals';

const heading = '// Written by kunai-vfx/vite.';

const oneOf = (names: readonly string[]): string =>
  [...new Set(names.map((name) => JSON.stringify(name)))].join(' | ') || 'never';

const union = (parts: readonly { name: string }[]): string => oneOf(parts.map(({ name }) => name));

/** The last argument of the type, which an effect with none of these can do without. */
function namesOf(effect: Effect): string {
  const { parameters, variants } = effect;
  const [signals, cues] = [signalNames(effect), cueNames(effect)];
  if ([parameters, variants, signals, cues].every(({ length }) => length === 0)) return '';
  const types = parameters.map(({ name, type }) => ` ${name}: "${type}";`).join('');
  // A game's linter may refuse an empty `{}`.
  return `, {
  parameters: ${types ? `{${types} }` : 'Record<never, never>'};
  variant: ${union(variants)};
  signal: ${oneOf(signals)};
  cue: ${oneOf(cues)};
}`;
}

export function declarationOf(effect: Effect): string {
  const systems = allSystems(effect).map(({ system }) => system);
  return `${heading}
import type { ImportedEffect } from 'kunai-vfx/types';
declare const effect: ImportedEffect<${union(systems)}, ${union(effect.meshes)}${namesOf(effect)}>;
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
