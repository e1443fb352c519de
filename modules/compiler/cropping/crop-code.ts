import { lazy } from '../../base/lazy';

export const cropCode = lazy(() => import('./sprite-outlines'));
