/** From the world to the pixels of a view, and back as rays. */
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Lens } from '../preview/lens';

export type Pixel = readonly [x: number, y: number];

export interface Ray {
  readonly origin: Vector3;
  /** A unit vector. */
  readonly direction: Vector3;
}

/** Metres in front of the eye at which lines are cut. */
const nearest = 0.02;

const toClip = (lens: Lens, point: Vector3): Vector4 => Vector4.TransformCoordinates(point, lens.viewProjection);

function toPixel({ width, height }: Lens, { x, y, w }: Vector4): Pixel {
  return [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2];
}

/** `undefined` behind the eye. */
export function pixelOf(lens: Lens, point: Vector3): Pixel | undefined {
  const clip = toClip(lens, point);
  return clip.w < nearest ? undefined : toPixel(lens, clip);
}

export function pixelsApart(a: Pixel, b: Pixel): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function rayAt(lens: Lens, [x, y]: Pixel): Ray {
  return lens.rayAt(x, y);
}

/** The view's X axis in the world, as long as one pixel is at the depth of `point`. */
export function pixelStep(lens: Lens, point: Vector3): Vector3 {
  const { m } = lens.viewProjection;
  const right = new Vector3(m[0], m[4], m[8]);
  return right.scale((2 * Math.max(toClip(lens, point).w, nearest)) / (lens.width * right.lengthSquared()));
}

/** SVG path data. What lies behind the eye is cut off, since it would come out mirrored. */
export function pathOf(lens: Lens, lines: readonly (readonly Vector3[])[]): string {
  const text = (clip: Vector4): string => String(toPixel(lens, clip).map((part) => part.toFixed(1)));
  let path = '';
  for (const line of lines) {
    let last: Vector4 | undefined;
    for (const point of line) {
      const clip = toClip(lens, point);
      const isSeen = clip.w >= nearest;
      if (last && isSeen !== last.w >= nearest) {
        const cut = last.add(clip.subtract(last).scale((nearest - last.w) / (clip.w - last.w)));
        path += (isSeen ? 'M' : 'L') + text(cut);
      }
      if (isSeen) path += (last ? 'L' : 'M') + text(clip);
      last = clip;
    }
  }
  return path;
}
