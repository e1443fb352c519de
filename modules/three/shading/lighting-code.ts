import { lazy } from '../../base/lazy';

export const lightingCode = lazy(() => import('./lighting'));
