import { fastestCamera } from '../stack/render-modes/stretch';
import type { Point } from './api';

/** How fast a camera has moved since the last frame, in the scene's space. It is 0 across a cut. */
export class CameraMotion {
  readonly velocity = { x: 0, y: 0, z: 0 };
  private readonly last = { x: 0, y: 0, z: 0 };
  private frame = NaN;

  follow(position: Point, frame: number, seconds: number): Point {
    const { velocity, last } = this;
    if (frame === this.frame) return velocity;
    const speed = Math.hypot(position.x - last.x, position.y - last.y, position.z - last.z) / seconds;
    const isSmooth = frame === this.frame + 1 && speed <= fastestCamera;
    for (const axis of ['x', 'y', 'z'] as const) {
      velocity[axis] = isSmooth ? (position[axis] - last[axis]) / seconds : 0;
      last[axis] = position[axis];
    }
    this.frame = frame;
    return velocity;
  }
}
