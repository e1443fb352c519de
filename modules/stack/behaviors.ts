import { type Lazy, lazy } from '../base/lazy';
import type { Behavior } from './module';
import type { ModuleName } from './stack';

/** The modules whose hooks are long, and so are downloaded only for effects that have them on. */
export const behaviors: Partial<Record<ModuleName, Lazy<{ behavior: Behavior }>>> = {
  emitAt: lazy(() => import('./behaviors/emit-at')),
  velocityOverLifetime: lazy(() => import('./behaviors/velocity-over-lifetime')),
  limitVelocityOverLifetime: lazy(() => import('./behaviors/limit-velocity-over-lifetime')),
  inheritVelocity: lazy(() => import('./behaviors/inherit-velocity')),
  externalForces: lazy(() => import('./behaviors/external-forces')),
  noise: lazy(() => import('./behaviors/noise')),
  script: lazy(() => import('./behaviors/script')),
  collision: lazy(() => import('./behaviors/collision')),
  homing: lazy(() => import('./behaviors/homing')),
  trigger: lazy(() => import('./behaviors/trigger')),
  textureSheetAnimation: lazy(() => import('./behaviors/texture-sheet-animation')),
  lights: lazy(() => import('./behaviors/lights')),
};
