import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { lazy } from '../base/lazy';
import { hasLights, hasMaterial, runtimeCode } from '../runtime/needed-code';
import { needsPasses } from '../runtime/passes/destination';
import { usesAssets } from '../runtime/prefab/lazy-assets';
import { isLarge } from '../simulation/draw-list';
import type { CodeUse } from '../simulation/needed-code';
import { needsOf } from '../stack/material-fields';
import { isProjected } from '../stack/render-modes/render-modes';
import { isMesh } from '../stack/shape/fields';
import { gameSurfaceCode } from './instance-root';
import { assetCode } from './lazy-assets';
import { splattingCode } from './particle-mesh';
import { rehearsalCode } from './passes/rehearsal-code';
import { passCode } from './passes/scene-passes';
import { loadLanguage } from './shaders/language';
import { cameraVelocityCode, lightingCode } from './shading/bind-draw';

export const sceneLightCode = lazy(() => import('./scene-lights'));

/** For playing and drawing with Babylon.js. */
export const babylonCode: readonly CodeUse[] = [
  ...runtimeCode,
  [sceneLightCode, hasLights],
  [lightingCode, hasMaterial((material) => needsOf(material).lights)],
  [passCode, hasMaterial((material) => needsPasses(needsOf(material)))],
  [passCode, isProjected],
  [cameraVelocityCode, ({ renderer }) => renderer.cameraVelocityScale !== 0],
  [gameSurfaceCode, ({ shape }) => shape.enabled && isMesh(shape.shapeType)],
  [assetCode, usesAssets],
  [splattingCode, isLarge],
];

/** What draws particles at all. */
export function loadEngineCode(engine: AbstractEngine): Promise<unknown> {
  return Promise.all([loadLanguage(engine), engine.isWebGPU && rehearsalCode.load()]);
}
