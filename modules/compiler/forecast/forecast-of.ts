import { memoized } from '../../base/memoized';
import { allSystems, type Effect, type PlacedSystem } from '../../format/effect';
import { Wiring } from '../../format/wiring';
import { Forecast } from './forecast';
import { expressionCode } from '../binder';

export const linkedSystems = (effect: Effect): PlacedSystem[] =>
  allSystems(expressionCode.loaded?.linkExpressions(effect) ?? effect);

/** For an effect that has no plan. */
export const forecastOf = memoized((effect: Effect): Forecast => {
  const all = linkedSystems(effect);
  return new Forecast(all, new Wiring(all), effect.step);
});
