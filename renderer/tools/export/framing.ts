/** Aims a steady camera by looking: stretched quads, trails and faded particles all count for just what they show. */
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Rgb } from '../../../modules/fields/values';
import { editorWorld } from '../../../modules/authoring/editor-world';
import { type Effect, mapSystems } from '../../../modules/format/effect';
import type { SheetOptions } from '../../../modules/authoring/sheet/sheet-options';
import { roughBounds } from '../../../modules/authoring/sheet/rough-bounds';
import type { SheetRenderer } from './sheet-renderer';

/** Metres across the view, about the camera's axis and with Y up. */
interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Window extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Sighting {
  /** Holds all that was visible. */
  readonly window: Window;
  /** The middle of what was visible, by weight. */
  readonly heart: Point;
  /** The index of the last time at which anything was. */
  readonly lastVisible: number;
}

/** Round the Y axis, and down from it. The first is where the editor's camera starts. */
const headings: Record<SheetOptions['view'], [number, number]> = {
  angled: [-0.38 * Math.PI, 0.41 * Math.PI],
  front: [-Math.PI / 2, Math.PI / 2],
  side: [0, Math.PI / 2],
  top: [-Math.PI / 2, 1e-4],
};

const side = 96;
/** Against this, black of alpha 3/255 and added light of level 3 both just show, in one picture. */
const backdrop: Rgb = [0.07, 0.08, 0.09];
const faintest = 1e-3;
const mostLooks = 6;

/** Points the camera at the effect, and gives a first window that is likely to hold it. */
export async function aim(
  { camera, assets }: SheetRenderer,
  effect: Effect,
  times: readonly number[],
  options: SheetOptions,
): Promise<Window> {
  const { center, reach } = await roughBounds(effect, times, { assets, world: editorWorld });
  camera.target.fromArray(options.target ?? center);
  camera.minZ = 0.1;
  if (options.camera) {
    camera.fov = 2 * Math.atan(Math.tan(((options.fov ?? 45) * Math.PI) / 360) / options.zoom);
    camera.setPosition(Vector3.FromArray(options.camera));
  } else {
    [camera.alpha, camera.beta] = headings[options.view];
    camera.radius = 20 + 8 * reach;
    camera.maxZ = 2 * camera.radius;
  }
  return { x: 0, y: 0, width: 2.5 * reach, height: 2.5 * reach };
}

export function lookThrough(camera: Camera, { x, y, width, height }: Window): void {
  camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
  [camera.orthoLeft, camera.orthoRight] = [x - width / 2, x + width / 2];
  [camera.orthoBottom, camera.orthoTop] = [y - height / 2, y + height / 2];
}

/** The smallest window of that shape round it, magnified. */
function fitted(window: Window, aspect: number, zoom = 1): Window {
  const width = Math.max(window.width, window.height * aspect) / zoom;
  return { ...window, width, height: width / aspect };
}

/** Moves a window that is too small for the effect toward its heart, so that stray sparks are cropped before its body. */
export function zoomed({ window, heart }: Sighting, aspect: number, zoom: number): Window {
  const { width, height } = fitted(window, aspect, zoom);
  const toward = (from: number, to: number, spare: number): number =>
    from + Math.sign(to - from) * Math.min(Math.abs(to - from), Math.max(spare, 0) / 2);
  const x = toward(window.x, heart.x, window.width - width);
  return { x, y: toward(window.y, heart.y, window.height - height), width, height };
}

/** Plays the effect in a small picture, up to its end, and finds the pixels that it ever shows in. */
async function look(
  renderer: SheetRenderer,
  effect: Effect,
  times: readonly number[],
): Promise<{ box: number[]; middle: number[]; last?: number }> {
  // A particle that is smaller than a pixel here could fall between them.
  const plain = mapSystems(effect, (system) => ({
    ...system,
    renderer: { ...system.renderer, minParticleSize: Math.max(system.renderer.minParticleSize, 1 / side) },
  }));
  let [left, top, right, bottom] = [side, side, 0, 0];
  let [weight, sumX, sumY] = [0, 0, 0];
  let last: number | undefined;
  let index = 0;
  for await (const { expose, isLast } of renderer.shoot(plain, times, { width: side, height: side, samples: 1 })) {
    const light = await expose(backdrop);
    for (let channel = 0; channel < light.length; channel++) {
      const change = Math.min(Math.abs(light[channel] - backdrop[channel % 3]), backdrop[0]);
      if (change < faintest) continue;
      const i = Math.floor(channel / 3);
      const [x, y] = [i % side, Math.floor(i / side)];
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + 1),
        Math.max(bottom, y + 1),
      ];
      [weight, sumX, sumY] = [weight + change, sumX + change * (x + 0.5), sumY + change * (y + 0.5)];
      last = index;
    }
    if (isLast) break;
    index++;
  }
  return { box: [left, top, right, bottom], middle: [sumX / weight, sumY / weight], last };
}

/** Widens the window until it holds the effect, and narrows it until that is seen closely. `undefined` if never seen. */
export async function sight(
  renderer: SheetRenderer,
  effect: Effect,
  times: readonly number[],
  first: Window,
  isFixed: boolean,
): Promise<Sighting | undefined> {
  let view = fitted(first, 1);
  let found: Sighting | undefined;
  for (let looks = 0; looks < mostLooks; looks++) {
    if (!isFixed) lookThrough(renderer.camera, view);
    const { box, middle, last } = await look(renderer, effect, times);
    if (last === undefined && (isFixed || found || looks > 0)) break;
    const [left, top, right, bottom, x, y] = [...box, ...middle].map((pixel) => (pixel / side - 0.5) * view.width);
    const margin = (3 * view.width) / side;
    const window = {
      x: view.x + (left + right) / 2,
      y: view.y - (top + bottom) / 2,
      width: right - left + margin,
      height: bottom - top + margin,
    };
    if (last !== undefined) found = { window, heart: { x: view.x + x, y: view.y - y }, lastVisible: last };
    const isCut = box.some((pixel) => pixel === 0 || pixel === side);
    if (isFixed || (!isCut && fitted(window, 1).width > view.width / 2)) break;
    view = isCut ? fitted(view, 1, last === undefined ? 1 / 16 : 1 / 3) : fitted(window, 1, 0.8);
  }
  return found;
}
