/** `kunai import` for a Unity scene or package. */
import type { Choice } from '../../../modules/authoring/imported';
import { EffectError } from '../../../modules/base/effect-error';
import { formatNotes } from '../../../modules/base/report';
import { writeOutputs } from '../../workspace/files/write-outputs';
import { type OpenedSet, readEffects } from '../../workspace/unity/import-set';

export interface PickOptions {
  all?: boolean;
  effect?: string[];
}

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function listOf({ file, set: { choices } }: OpenedSet): string {
  const rows = choices.map(({ name, place, systems, copies }) => [
    name,
    plural(systems, 'system'),
    // Names come from other people's files, and must not steer a terminal.
    place.replace(/\p{Cc}/gu, ' ') + (copies > 1 ? `, and ${copies - 1} more like it` : ''),
  ]);
  const padded = (row: string[], i: number): string => row[i].padEnd(Math.max(...rows.map((each) => each[i].length)));
  const lines = rows.map((row) => `  ${padded(row, 0)}  ${padded(row, 1)}  ${row[2]}`);
  return [`${file} holds ${plural(choices.length, 'effect')}:`, ...lines].join('\n');
}

/** The names of those that the options ask for. With one effect, they need not. */
export function picked(opened: OpenedSet, { all, effect }: PickOptions): string[] {
  const { choices } = opened.set;
  if (!effect) {
    if (all || choices.length === 1) return choices.map(({ name }) => name);
    throw new EffectError(
      `${listOf(opened)}\nPick with --effect NAME, which can be repeated, or take them with --all.`,
    );
  }
  const find = (wanted: string): Choice => {
    const isIt = (text: string): boolean => text.toLowerCase() === wanted.trim().toLowerCase();
    const choice = choices.find(({ name }) => isIt(name)) ?? choices.find(({ place }) => isIt(place));
    if (!choice) throw new EffectError(`There is no effect named ${JSON.stringify(wanted)}. ${listOf(opened)}`);
    return choice;
  };
  return [...new Set(effect.map((wanted) => find(wanted).name))];
}

export async function importIntoFolder(
  opened: OpenedSet,
  names: readonly string[],
  { out, force = false, json }: { out: string; force?: boolean; json?: boolean },
  isTaken: (folder: string) => boolean,
): Promise<void> {
  const { outputs, effects, failed, notes } = await readEffects(opened, names, out, isTaken);
  await writeOutputs(out, outputs, force, opened.sources);
  if (failed.length > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify({ effects, failed, files: [...outputs.keys()], notes }, null, 2));
  const sections = effects.map((each) => `${each.file}, ${plural(each.systems, 'system')}\n${formatNotes(each.notes)}`);
  if (notes.length > 0) sections.push(`${opened.file}\n${formatNotes(notes)}`);
  const count = `${failed.length > 0 ? `${effects.length} of ` : ''}${plural(names.length, 'effect')}`;
  const shared = plural(outputs.size - effects.length, 'shared file');
  console.log([...sections, `Imported ${count} and ${shared} into ${out}.`].join('\n\n'));
}
