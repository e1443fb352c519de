import { lazy } from '../base/lazy';
import type { Effect } from '../format/effect';

export const signalCode = lazy(() => import('./signals'));

/** It has things to do at set times, apart from its systems. */
export const hasTimetable = ({ cues, signals }: Effect): boolean => cues.length + signals.length > 0;
