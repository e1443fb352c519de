import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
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
  private isOrthographic = false;

  follow(camera: ArcRotateCamera, { width, height }: { width: number; height: number }, effectToWorld: Matrix): void {
    const viewProjection = camera.getViewMatrix(true).multiply(camera.getProjectionMatrix(true));
    const isSame = viewProjection.equals(this.viewProjection) && effectToWorld.equals(this.effectToWorld);
    if (isSame && width === this.width && height === this.height) return;
    Object.assign(this, { viewProjection, width, height, effectToWorld: effectToWorld.clone() });
    this.eye = camera.position.clone();
    this.target = camera.target.clone();
    this.isOrthographic = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    this.changed();
  }

  /** The line of sight through a pixel of the picture. Its direction is a unit vector. */
  rayAt(x: number, y: number): { origin: Vector3; direction: Vector3 } {
    const clip = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0.9);
    const far = Vector3.TransformCoordinates(clip, Matrix.Invert(this.viewProjection));
    if (!this.isOrthographic) return { origin: this.eye, direction: far.subtract(this.eye).normalize() };
    const direction = this.target.subtract(this.eye).normalize();
    return { origin: far.subtract(direction.scale(far.subtract(this.eye).dot(direction))), direction };
  }

  /** The ground under a pixel, or where there is none, the point as deep as the camera's target. */
  pointAt(x: number, y: number): Vector3 {
    const { origin, direction } = this.rayAt(x, y);
    const sight = this.target.subtract(this.eye);
    const toGround = -origin.y / direction.y;
    const isGround = !this.isOrthographic && toGround > 0 && toGround < furthestGround * sight.length();
    return origin.add(direction.scale(isGround ? toGround : sight.lengthSquared() / sight.dot(direction)));
  }
}
