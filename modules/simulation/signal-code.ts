import { lazy } from '../base/lazy';
import type { Effect, System } from '../format/effect';

export const signalCode = lazy(() => import('./signals'));

export const hearsSignals = ({ main }: System): boolean => !!(main.startOn || main.stopOn);

/** It has things to do at set times, apart from its systems. */
export const hasTimetable = ({ cues, signals }: Effect): boolean => cues.length + signals.length > 0;
