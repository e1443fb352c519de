import { memoized } from '../../base/memoized';
import { allSystems, type Effect } from '../../format/effect';
import { Wiring } from '../../format/wiring';
import { Forecast } from './forecast';
import { expressionCode } from '../binder';

/** For an effect that has no plan. */
export const forecastOf = memoized((effect: Effect): Forecast => {
  const all = allSystems(expressionCode.loaded?.linkExpressions(effect) ?? effect);
  return new Forecast(all, new Wiring(all), effect.step);
});
