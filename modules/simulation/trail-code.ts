import { lazy } from '../base/lazy';

export const trailCode = lazy(() => import('./trails/trail-simulation'));
