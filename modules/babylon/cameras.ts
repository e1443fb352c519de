import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../base/memoized';
import type { Point } from '../runtime/api';
import { Camera } from '../runtime/camera';
import { zSignOf } from './locate';

const cameraFor = memoized<BabylonCamera | Scene, Camera>(() => new Camera());

/** Whether a mirror, a probe or a target with its own camera may show particles that the active camera does not see. */
function hasOtherViews({ textures, meshes, activeCamera }: Scene): boolean {
  for (let i = 0; i < textures.length; i++) {
    const target = textures[i] as RenderTargetTexture;
    if (!target.isRenderTarget) continue;
    const looksElsewhere =
      target.isCube || 'mirrorPlane' in target || (target.activeCamera ?? activeCamera) !== activeCamera;
    const { renderList, renderListPredicate, getCustomRenderList } = target;
    const takesAnyMesh = renderList === null || renderList === meshes || !!(renderListPredicate ?? getCustomRenderList);
    if (looksElsewhere && takesAnyMesh) return true;
  }
  return false;
}

/** Where the scene's active camera stands, at any time. */
export function describeCamera(scene: Scene): Camera {
  const { activeCamera, activeCameras } = scene;
  const camera = cameraFor(activeCamera ?? scene);
  if (!activeCamera) return camera;
  const { m } = activeCamera.getWorldMatrix();
  camera.position.set(activeCamera.globalPosition.asArray());
  // A right-handed camera looks down its −Z.
  for (let axis = 0; axis < 3; axis++) camera.forward[axis] = zSignOf(scene) * m[8 + axis];
  camera.layerMask = activeCamera.layerMask;
  camera.isOneOfSeveral = (activeCameras?.length ?? 1) > 1;
  return camera;
}

/** Also what it sees, while the scene draws it. */
export function describeView(scene: Scene): Camera {
  const camera = describeCamera(scene);
  const { frustumPlanes } = scene;
  for (let i = 0; i < frustumPlanes.length; i++) {
    camera.planes.set(frustumPlanes[i].asArray(), 4 * i);
  }
  camera.toClip.set(scene.getTransformMatrix().m);
  camera.zoom = scene.getProjectionMatrix().m[0];
  camera.culls = !scene.skipFrustumClipping && !hasOtherViews(scene);
  return camera;
}

const positions: Point[] = [];

/** The list holds until the next call. */
export function cameraPositionsOf({ activeCamera, activeCameras }: Scene): readonly Point[] {
  const count = (positions.length = activeCameras?.length || Number(!!activeCamera));
  for (let i = 0; i < count; i++) {
    const camera = activeCameras?.[i] ?? activeCamera!;
    // A camera learns its place in the world only when its view is asked for.
    camera.getViewMatrix();
    positions[i] = camera.globalPosition;
  }
  return positions;
}
