import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { clamp } from '../../ui/numbers';

// Babylon's own controls glide on in every render, so the two sides of a comparison would get different cameras.

const radiansPerPixel = 0.006;
const poleGap = 0.02;

export function orbit(camera: ArcRotateCamera, dx: number, dy: number): void {
  camera.alpha -= dx * radiansPerPixel;
  camera.beta = clamp(camera.beta - dy * radiansPerPixel, poleGap, Math.PI - poleGap);
}

/** `dx` and `dy` are shares of the view's height. What lies at the target follows the pointer. */
export function pan(camera: ArcRotateCamera, dx: number, dy: number): void {
  const metres = 2 * camera.radius * Math.tan(camera.fov / 2);
  camera.target.addInPlace(camera.getDirection(new Vector3(-dx * metres, dy * metres, 0)));
}

/** Of the camera's distance. */
export const zoomFactor = (wheelPixels: number): number => Math.exp(wheelPixels * 0.001);

export function zoom(camera: ArcRotateCamera, wheelPixels: number): void {
  camera.radius = clamp(camera.radius * zoomFactor(wheelPixels), 0.1, 2000);
}
