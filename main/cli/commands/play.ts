/** What the commands share: loading an effect, and playing it to a time. */
import { resolve } from 'node:path';
import { loadAssets } from '../../../modules/authoring/play/load-assets';
import type { Loaded, Played, PlayOptions } from '../../../modules/authoring/play/play';
import { decodeParticles } from '../../../modules/compiler/inspect';
import type { Effect } from '../../../modules/format/effect';
import { checkSeconds } from '../../../modules/simulation/clock';
import type { ListedState } from '../../../modules/simulation/compare';
import { buildFolder } from '../../workspace/built-files';
import { Capturer } from '../../server/capture/capturer';
import { openHidden } from '../../server/capture/hidden-browser';
import { computeFlags } from '../../server/graphics-flags';
import { readerFor } from '../../workspace/files/asset-reader';
import { printable } from '../../workspace/files/file-error';
import { readEffect } from '../../workspace/files/read-effect';
import { type ParameterFlags, withParameters } from './parameter-options';
import { type SignalFlags, withSignals } from './signal-option';

export { playTo, startSimulation } from '../../../modules/authoring/play/play';

export async function loadEffectFile(
  file: string,
  { time, seed, ...flags }: { time: number; seed?: number } & ParameterFlags & SignalFlags,
): Promise<Effect> {
  const effect = withSignals(withParameters(await readEffect(file), flags), flags);
  checkSeconds(time, effect.step, '--time');
  return { ...effect, seed: seed ?? effect.seed };
}

/** An effect that is ready to simulate. */
export interface Playable extends Loaded {
  readonly file: string;
}

/** Warns of each model or image that cannot be had. */
export async function loadPlayable(file: string, options: { time: number; seed?: number }): Promise<Playable> {
  const effect = await loadEffectFile(file, options);
  const assets = await loadAssets(effect, readerFor(effect, file));
  for (const { message } of assets?.warningsFor(effect) ?? []) console.error(printable(`${file}: ${message}`));
  return { file, effect, assets };
}

/** Node has no WebGPU, so this plays in a hidden browser. */
export async function playWithGpu(
  { file, effect }: Playable,
  options: PlayOptions,
): Promise<Played & { adapter: string }> {
  const capturer = await Capturer.start(buildFolder, (url, script, loaded) =>
    openHidden(url, script, loaded, { name: 'The GPU back end', flags: computeFlags() }),
  );
  return capturer.play({ effect, play: options }, resolve(file)).finally(() => capturer.close());
}

/** Each system's particles can be gone through once. */
export function listParticles({ counts, records }: Played): ListedState[] {
  return records.map(({ layout, words, origin }, i) => ({
    ...counts[i],
    particles: decodeParticles(layout, words, origin),
  }));
}
