import { type PackerOptions, PNG } from 'pngjs';
import { afterAll, beforeAll } from 'vitest';
import type { CaptureJob } from '../../modules/protocol/capture-job';
import { Capturer } from '../../main/server/capture/capturer';
import type { openHidden } from '../../main/server/capture/hidden-browser';
import { linearToSrgb } from '../../modules/fields/color-spaces';
import { distFolder } from './environment';
import { effectOf } from './simulation';
import { isQuick, leaveOutOfQuickTier } from './tier';

/** Every way in which a particle reaches the screen. */
export const routes = [
  { api: 'webgpu', backend: 'gpu' },
  { api: 'webgpu', backend: 'cpu' },
  { api: 'webgl2', backend: 'cpu' },
] as const;

/** The 8-bit sRGB levels of linear light. */
export const levels = (...linear: number[]) => linear.map((value) => 255 * linearToSrgb(Math.min(value, 1)));

export class Picture {
  readonly png: PNG;

  constructor(
    bytes: Buffer,
    readonly warnings: string[] = [],
    readonly overdraw?: { mean: number; peak: number },
  ) {
    this.png = PNG.sync.read(bytes);
  }

  /** RGB, counted from the top left. */
  at(x: number, y: number) {
    const start = (y * this.png.width + x) * 4;
    return [...this.png.data.subarray(start, start + 3)];
  }

  /** The count and the box of the pixels that are not black. */
  lit() {
    const { width, height } = this.png;
    const points = [...Array(width * height).keys()]
      .map((i) => [i % width, Math.floor(i / width)])
      .filter(([x, y]) => Math.max(...this.at(x, y)) > 0);
    const range = (axis: number) => [
      Math.min(...points.map((p) => p[axis])),
      Math.max(...points.map((p) => p[axis])) + 1,
    ];
    return { count: points.length, x: range(0), y: range(1) };
  }

  /** The sum of all levels. */
  light() {
    return this.png.data.reduce((sum, level, i) => sum + (i % 4 < 3 ? level : 0), 0);
  }

  /** The lowest level of any channel. */
  darkest() {
    return this.png.data.reduce((least, value) => Math.min(least, value));
  }

  largestDifference(other: Picture) {
    return this.png.data.reduce((most, value, i) => Math.max(most, Math.abs(value - other.png.data[i])), 0);
  }
}

/** 80 pixels square, looking along +Z from 4 m, so that a metre at the origin is 10 pixels. */
const plainView = { time: 1 / 60, size: [80, 80], camera: [0, 0, -4], target: [0, 0, 0], fov: 90, raw: true } as const;

/** Gives a test file one hidden browser to draw with. */
export function usePictures<Extra = object>(buildOf = async () => distFolder, open?: typeof openHidden) {
  let capturer: Capturer;
  if (!isQuick) {
    beforeAll(async () => void (capturer = await Capturer.start(await buildOf(), open)), 60_000);
    afterAll(() => capturer.close());
  }
  return async (systems: object | object[], job?: Partial<CaptureJob> & Extra, effectPath = '/effect.vfx') => {
    leaveOutOfQuickTier();
    const { png, warnings, overdraw } = await capturer.capture(
      { ...plainView, effect: effectOf(systems), ...job },
      effectPath,
    );
    return new Picture(png, warnings, overdraw);
  };
}

/** One motionless white square, 2 m wide. */
export function square({
  main,
  material,
  ...rest
}: Record<string, unknown> & { main?: object; material?: object } = {}) {
  return {
    main: { startSpeed: 0, startSize: 2, ...main },
    emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
    material: { texture: 'builtin:white', ...material },
    ...rest,
  };
}

/** Enough small additive particles for WebGPU to draw them as splats. */
export const specks = square({
  main: { startSize: 0.05, maxParticles: 160_000 },
  emission: { rateOverTime: 0, bursts: [{ count: 160_000 }] },
  shape: { shapeType: 'box', scale: [6, 6, 0] },
  material: { blend: 'additive', intensity: 0.05 },
});

export function pngOf(
  width: number,
  height: number,
  texel: (x: number, y: number) => number[],
  options?: PackerOptions,
) {
  const data = Buffer.from(
    Array.from({ length: width * height }, (_, i) => texel(i % width, Math.floor(i / width))).flat(),
  );
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data }), options);
}
