/** The flags that change the scene which an effect is drawn in, from that of its `.preview.json`. */
import type { Command } from 'commander';
import { EffectError, quoted } from '../../../modules/base/effect-error';
import {
  builtinFigure,
  emptySetup,
  findNamed,
  mapSetupFiles,
  type PreviewSetup,
  type SavedCamera,
  setupFields,
  setupPathOf,
} from '../../../modules/protocol/preview-setup';
import { sourceOf } from '../../workspace/files/asset-reader';
import { portablePath } from '../../workspace/files/portable-path';
import { sourceFiles, usedFiles } from '../../workspace/files/used-files';
import { effectUsingFilesOf, readSetup } from '../../workspace/preview/setup-file';
import { requireConsent } from './consent';
import { numberBetween } from './options';

type Overrides = Pick<PreviewSetup, 'backdrop' | 'level' | 'character' | 'animation' | 'bone' | 'pixelsPerMeter'>;

export interface SetupFlags extends Partial<Overrides> {
  readonly setup: boolean;
  readonly view?: string;
}

export function addSetupOptions(command: Command): Command {
  const { min, max } = setupFields.pixelsPerMeter;
  const orFigure = (text: string): string => (text.trim().toLowerCase() === 'figure' ? builtinFigure : text);
  return command
    .option('--no-setup', "leaves out the scene that is saved in the effect's .preview.json")
    .option('--view <name>', 'looks through a camera that was saved in the editor')
    .option('--backdrop <image>', 'puts a picture behind everything')
    .option('--level <gltf>', 'puts a level in place of the ground')
    .option('--character <gltf>', 'carries the effect; "figure" is built in', orFigure)
    .option('--animation <name>', "the character's clip")
    .option('--bone <name>', 'the bone that the effect is attached to')
    .option('--pixels-per-meter <number>', 'a flat view from the front, for 2D and UI', numberBetween(min, max));
}

function cameraNamed({ cameras }: PreviewSetup, name: string): SavedCamera {
  const camera = findNamed(cameras, name);
  if (camera) return camera;
  throw new EffectError(
    `--view: no saved camera is named "${name}". It has ${quoted(cameras.map((each) => each.name))}.`,
  );
}

/** `sources` are the files that no output may replace. A file that is named by a flag needs no further consent. */
export async function loadSetup(
  file: string,
  { setup: usesSaved, view, backdrop, level, character, animation, bone, pixelsPerMeter }: SetupFlags,
  allowed: readonly string[] = [],
): Promise<{ setup: PreviewSetup; camera?: SavedCamera; sources: string[] }> {
  const given = Object.entries({ backdrop, level, character, animation, bone, pixelsPerMeter });
  const overrides = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const saved = usesSaved ? await readSetup(file) : emptySetup;
  const camera = view === undefined ? undefined : cameraNamed(saved, view);
  if (camera && pixelsPerMeter)
    throw new EffectError('--view is in perspective, and --pixels-per-meter is flat. Give one.');
  const projection = pixelsPerMeter ? 'pixels' : camera ? 'perspective' : saved.projection;
  // Another character has clips and bones of its own.
  const base = character === undefined ? saved : { ...saved, animation: '', bone: '' };
  const setup = mapSetupFiles({ ...base, ...overrides, projection }, portablePath);
  if ((animation || bone) && setup.character === '') throw new EffectError('--animation and --bone need --character.');

  const source = await sourceOf(effectUsingFilesOf(setup), setupPathOf(file));
  const named = await usedFiles(
    effectUsingFilesOf(mapSetupFiles({ ...emptySetup, ...overrides }, portablePath)),
    source.readBytes,
  );
  await requireConsent(source, [...allowed, ...named.map(({ reference }) => reference)]);
  return { setup, camera, sources: await sourceFiles(source) };
}
