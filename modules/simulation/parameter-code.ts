import { EffectError } from '../base/effect-error';
import { lazy } from '../base/lazy';
import type { Effect } from '../format/effect';
import type { ParameterOptions, StartValues } from './effect-parameters/live-parameters';

export const parameterCode = lazy(() => import('./effect-parameters/live-parameters'));

export const hasParameters = ({ parameters, variants }: Effect): boolean => parameters.length + variants.length > 0;

export const noParameters = (effect: Effect, name: string): EffectError =>
  new EffectError(`The effect "${effect.name}" has no parameters or variants, so "${name}" means nothing to it.`);

/** Throws what starting an instance with these would, before there is one to change. */
export function checkStartValues(effect: Effect, start: StartValues, scene: ParameterOptions): void {
  if (start.variant === undefined && !start.parameters) return;
  if (hasParameters(effect)) return parameterCode.code.checkStart(effect, start, scene);
  const name = start.variant ?? Object.keys(start.parameters!)[0];
  if (name !== undefined) throw noParameters(effect, name);
}
