import { lazy } from '../base/lazy';
import { hasLights, hasMaterial, runtimeCode } from '../runtime/needed-code';
import { needsPasses } from '../runtime/passes/destination';
import { usesAssets } from '../runtime/prefab/lazy-assets';
import type { CodeUse } from '../simulation/needed-code';
import { needsOf } from '../stack/material-fields';
import { isProjected } from '../stack/render-modes/render-modes';
import { isMesh } from '../stack/shape/fields';
import { lightingCode } from './shading/lighting-code';

export const sceneLightCode = lazy(() => import('./scene-lights'));
export const passCode = lazy(() => import('./passes/extra-passes'));
export const gameSurfaceCode = lazy(() => import('./models/game-rig'));
export const assetCode = lazy(() => import('./scene-assets'));

/** For playing and drawing with three.js. */
export const threeCode: readonly CodeUse[] = [
  ...runtimeCode,
  [sceneLightCode, hasLights],
  [lightingCode, hasMaterial((material) => needsOf(material).lights)],
  [passCode, hasMaterial((material) => needsPasses(needsOf(material)))],
  [passCode, isProjected],
  [gameSurfaceCode, ({ shape }) => shape.enabled && isMesh(shape.shapeType)],
  [assetCode, usesAssets],
];
