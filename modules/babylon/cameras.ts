import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../base/memoized';
import type { Point } from '../runtime/api';
import { Camera } from '../runtime/camera';
import { zSignOf } from './locate';

const cameraFor = memoized<object, Camera>(() => new Camera());
const fromView = new Matrix();

function place(camera: Camera, scene: Scene, { m }: Matrix): void {
  for (let axis = 0; axis < 3; axis++) {
    camera.position[axis] = m[12 + axis];
    // A right-handed camera looks down its −Z.
    camera.forward[axis] = zSignOf(scene) * m[8 + axis];
  }
}

/** Where a camera stands, at any time. */
export function describeCamera(scene: Scene, source: BabylonCamera | null, key: object = source ?? scene): Camera {
  const camera = cameraFor(key);
  if (!source) return camera;
  place(camera, scene, source.getWorldMatrix());
  camera.layerMask = source.layerMask;
  return camera;
}

/** Also what it sees, while the scene draws it. A target, such as a mirror, may look from elsewhere than its camera. */
export function describeView(scene: Scene, target?: object): Camera {
  const camera = describeCamera(scene, scene.activeCamera, target);
  if (target) place(camera, scene, scene.getViewMatrix().invertToRef(fromView));
  const { frustumPlanes } = scene;
  for (let i = 0; i < frustumPlanes.length; i++) {
    camera.planes.set(frustumPlanes[i].asArray(), 4 * i);
  }
  camera.toClip.set(scene.getTransformMatrix().m);
  camera.zoom = scene.getProjectionMatrix().m[0];
  camera.culls = !scene.skipFrustumClipping;
  camera.picksLights = !target;
  return camera;
}

const positions: Point[] = [];

/** Those of the scene's active cameras or of its frame graph, or else the `main` one's. The list holds until the next call. */
export function cameraPositionsOf({ activeCameras, frameGraph }: Scene, main: BabylonCamera | null): readonly Point[] {
  const tasks = frameGraph?.tasks as FrameGraphObjectRendererTask[] | undefined;
  let count = 0;
  for (let i = 0; i < ((tasks ?? activeCameras)?.length || 1); i++) {
    const camera = tasks ? tasks[i]?.renderParticles && tasks[i].camera : (activeCameras?.[i] ?? main);
    if (!camera) continue;
    // A camera learns its place in the world only when its view is asked for.
    camera.getViewMatrix();
    positions[count++] = camera.globalPosition;
  }
  positions.length = count;
  return positions;
}
