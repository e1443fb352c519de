import { lazy } from '../base/lazy';

export const beamCode = lazy(() => import('./beams/beams'));
