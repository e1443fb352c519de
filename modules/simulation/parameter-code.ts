import { EffectError } from '../base/effect-error';
import { lazy } from '../base/lazy';
import type { Effect } from '../format/effect';

export const parameterCode = lazy(() => import('./effect-parameters/live-parameters'));

export const hasParameters = ({ parameters, variants }: Effect): boolean => parameters.length + variants.length > 0;

export const noParameters = (effect: Effect, name: string): EffectError =>
  new EffectError(`The effect "${effect.name}" has no parameters or variants, so "${name}" means nothing to it.`);
