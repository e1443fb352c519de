import { loops } from '../../modules/compiler/nesting/playback';
import { FieldError } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';
import type { EffectDocument } from './effect-document';

/** It changes no system, so switching back gives the very effect that there was. */
export function setLooping(document: EffectDocument, isLooping: boolean): void {
  const { playback: _, ...asItsSystemsSay } = document.effect;
  const choices: Effect[] = [asItsSystemsSay, { ...asItsSystemsSay, playback: isLooping ? 'loop' : 'once' }];
  const effect = choices.find((choice) => loops(document.nesting.expand(choice, document.path).effect) === isLooping);
  if (!effect) throw new FieldError([], 'nothing here can repeat, since it all follows signals or emits nothing.');
  document.commit({ effect });
}
