import { type ArrayCamera, type Camera as ThreeCamera, Frustum, Matrix4, OrthographicCamera } from 'three';
import { memoized } from '../base/memoized';
import { Camera } from '../runtime/camera';

export const cameraFor = memoized<object, Camera>(() => Object.assign(new Camera(), { ranksByDepth: true }));

/** For Kunai's own passes, whose shaders take the view's camera whichever one the renderer is given. */
export const passCamera = new OrthographicCamera();

const toClip = new Matrix4();
const frustum = new Frustum();

/** As the renderer is about to draw it. */
export function describeView(source: ThreeCamera): Camera {
  const camera = cameraFor(source);
  const world = source.matrixWorld.elements;
  const length = Math.hypot(world[8], world[9], world[10]);
  for (let axis = 0; axis < 3; axis++) {
    camera.position[axis] = world[12 + axis];
    camera.forward[axis] = -world[8 + axis] / length;
  }
  toClip.multiplyMatrices(source.projectionMatrix, source.matrixWorldInverse).toArray(camera.toClip);
  const { planes } = frustum.setFromProjectionMatrix(toClip, source.coordinateSystem, source.reversedDepth);
  for (let i = 0; i < planes.length; i++) {
    planes[i].normal.toArray(camera.planes, 4 * i);
    camera.planes[4 * i + 3] = planes[i].constant;
  }
  camera.zoom = source.projectionMatrix.elements[0];
  camera.layerMask = source.layers.mask;
  // Its own projection says nothing of what its cameras see.
  camera.culls = !(source as ArrayCamera).isArrayCamera;
  return camera;
}
