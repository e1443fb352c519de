/** The code that simulates trails is loaded like a file, and only for effects that have trails. */
import { allSystems, type Effect } from '../format/effect';
import type * as Code from './trails/trail-simulation';

export let trailCode: typeof Code | undefined;
let loading: Promise<unknown> | undefined;

export function loadTrailCode(): Promise<unknown> {
  return (loading ??= import('./trails/trail-simulation')
    .then((code) => (trailCode = code))
    .finally(() => (loading = undefined)));
}

export function loadTrailsOf(effect: Effect): Promise<unknown> | false {
  return !trailCode && allSystems(effect).some(({ system }) => system.trails.enabled) && loadTrailCode();
}
