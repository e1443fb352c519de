import { lazy } from '../../base/lazy';

/** For hollow boxes, and for sweeps that are not random. */
export const rareShapeCode = lazy(() => import('./rare-parts'));
