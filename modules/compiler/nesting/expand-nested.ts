import type { ReadBytes } from '../../assets/read-bytes';
import { EffectError } from '../../base/effect-error';
import type { Effect } from '../../format/effect';
import { Expander, isPlain } from './expand';
import { readNestedFiles } from './nested-files';

/**
 * The plain effect that plays as this one should. It names the files of nested effects as it does its own.
 * Throws an `EffectError` that starts with `name`, for a cycle, a missing file, a limit or an override that does not fit.
 */
export async function expandNested(effect: Effect, readBytes: ReadBytes, name = effect.name): Promise<Effect> {
  if (isPlain(effect)) return effect;
  const files = await readNestedFiles(effect, readBytes);
  const { effect: expanded, problems } = new Expander(files).expand(effect);
  if (problems.length > 0) throw new EffectError(`${name}: ${problems[0].message}`);
  return expanded;
}
