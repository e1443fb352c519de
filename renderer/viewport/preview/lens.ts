import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Store } from '../../document/store';

/** Ground further off than this many times the camera's distance is the horizon, and no place to aim at. */
const furthestGround = 4;

/** The camera of the picture on show, for what is laid over it. It changes only when one of its values does. */
export class Lens extends Store {
  /** World to clip space. */
  viewProjection = Matrix.Identity();
  /** The effect's own space to the world: the identity, unless the preview path is flying it. */
  effectToWorld = Matrix.Identity();
  /** Of one side's picture, in CSS pixels. */
  width = 1;
  height = 1;
  eye = Vector3.Zero();
  private target = Vector3.Zero();

  follow(camera: ArcRotateCamera, { width, height }: { width: number; height: number }, effectToWorld: Matrix): void {
    const viewProjection = camera.getViewMatrix(true).multiply(camera.getProjectionMatrix(true));
    const isSame = viewProjection.equals(this.viewProjection) && effectToWorld.equals(this.effectToWorld);
    if (isSame && width === this.width && height === this.height) return;
    Object.assign(this, { viewProjection, width, height, effectToWorld: effectToWorld.clone() });
    this.eye = camera.position.clone();
    this.target = camera.target.clone();
    this.changed();
  }

  /** The unit direction from the eye through a pixel of the picture. */
  directionAt(x: number, y: number): Vector3 {
    const clip = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0.9);
    return Vector3.TransformCoordinates(clip, Matrix.Invert(this.viewProjection)).subtract(this.eye).normalize();
  }

  /** The ground under a pixel, or where there is none, the point as deep as the camera's target. */
  pointAt(x: number, y: number): Vector3 {
    const direction = this.directionAt(x, y);
    const sight = this.target.subtract(this.eye);
    const toGround = -this.eye.y / direction.y;
    const isGround = toGround > 0 && toGround < furthestGround * sight.length();
    return this.eye.add(direction.scale(isGround ? toGround : sight.lengthSquared() / sight.dot(direction)));
  }
}
