import type { Scene } from '@babylonjs/core/scene.js';
import { lazy } from '../../base/lazy';
import type { Rehearsal } from './rehearsal';
import type { Snapshots } from './snapshots';

/** Only WebGPU needs it. */
export const rehearsalCode = lazy(() => import('./rehearsal'));

export function rehearsalOf(scene: Scene): Rehearsal | undefined {
  return scene.getEngine().isWebGPU ? rehearsalCode.loaded?.Rehearsal.of(scene) : undefined;
}

/** While the engine renders from a snapshot. */
export function snapshotsOf(scene: Scene): Snapshots | undefined {
  return scene.getEngine().snapshotRendering ? rehearsalCode.loaded?.Snapshots.of(scene) : undefined;
}
