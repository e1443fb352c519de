import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { EncodeArrayBufferToBase64 } from '@babylonjs/core/Misc/stringTools.js';
import { encode } from 'fast-png';
import { deviceOf } from '../../../modules/babylon/internals';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import { bakeable } from '../../../modules/authoring/sheet/bakeable';
import { mixIn, spreadColor } from '../../../modules/authoring/sheet/frames';
import { exposuresOf, matte } from '../../../modules/authoring/sheet/matte';
import type { SheetOptions } from '../../../modules/authoring/sheet/sheet-options';
import {
  endlessSpan,
  gridOf,
  isContinuous,
  longestSpan,
  type Plan,
  planFrames,
  type Span,
} from '../../../modules/authoring/sheet/timing';
import { Report } from '../../../modules/base/report';
import { checkedOn } from '../../viewport/stage/device-faults';
import { SheetRenderer } from './sheet-renderer';
import { aim, lookThrough, sight, type Window, zoomed } from './framing';

export interface Watcher {
  readonly signal: AbortSignal;
  /** Once the camera is aimed. `progress` runs from 0 to 1. A loop's seam is mixed into the frames later, in place. */
  drawn(frame: Uint8ClampedArray<ArrayBuffer>, progress: number): void;
}

interface Shoot extends Plan {
  readonly loop: boolean;
  /** Frames past the end, which fade into the first ones. */
  readonly overlap: number;
  /** None for a camera that was given. */
  readonly window?: Window;
}

const lookRate = 30;
/** Larger cells are not supersampled, which keeps the target within what every device takes. */
const largestSupersampled = 1024;

const timesOf = ({ start, fps }: Plan, count: number): number[] =>
  Array.from({ length: count }, (_, i) => start + i / fps);

function unseen(): never {
  throw new EffectError('Nothing of the effect is visible in that time, so there is no sheet to make.');
}

/** The span in which an effect that plays once can be seen. */
async function visibleSpan(
  renderer: SheetRenderer,
  effect: Effect,
  options: SheetOptions,
  report: Report,
): Promise<Span> {
  const { start = 0, camera } = options;
  // A thirtieth of a second apart, or later a thirtieth of the time gone by.
  const times: number[] = [];
  for (let tick = 0; tick < longestSpan * lookRate; tick += Math.max(1, Math.floor(tick / lookRate)))
    times.push(start + tick / lookRate);
  const window = await aim(renderer, effect, times, options);
  const { lastVisible } = (await sight(renderer, effect, times, window, camera !== undefined)) ?? unseen();
  if (lastVisible + 1 < times.length) return { start, duration: times[lastVisible + 1] - start };
  report.about(effect.name)('left out', `All after ${longestSpan} s. Give a duration for more.`);
  return { start, duration: longestSpan };
}

async function prepare(renderer: SheetRenderer, effect: Effect, options: SheetOptions, report: Report): Promise<Shoot> {
  const { loop = isContinuous(effect), duration, fps, frames } = options;
  const endless = endlessSpan(effect, loop);
  const endsByItself = !endless && duration === undefined && !(fps && frames);
  const span = endsByItself ? await visibleSpan(renderer, effect, options, report) : endless;
  const plan = planFrames(span ?? { start: 0, duration: longestSpan }, { ...options, loop });
  gridOf(plan.frames, options);
  // An effect that has ended already leads into its own start.
  const overlap = loop && !endsByItself ? Math.ceil(plan.frames / 3) : 0;

  const times = timesOf(plan, plan.frames + overlap);
  const first = await aim(renderer, effect, times, options);
  if (options.camera) return { ...plan, loop, overlap };
  const seen = (await sight(renderer, effect, times, first, false)) ?? unseen();
  return { ...plan, loop, overlap, window: zoomed(seen, options.width / options.height, options.zoom) };
}

async function drawFrames(
  renderer: SheetRenderer,
  effect: Effect,
  shoot: Shoot,
  { width, height, blending }: SheetOptions,
  watcher?: Watcher,
): Promise<Uint8ClampedArray[]> {
  const times = timesOf(shoot, shoot.frames + shoot.overlap);
  const film = { width, height, samples: Math.max(width, height) > largestSupersampled ? 1 : 2 };
  const frames: Uint8ClampedArray[] = [];
  let drawn = 0;
  for await (const { expose } of renderer.shoot(effect, times, film)) {
    const frame = matte(await exposuresOf(effect, expose), blending);
    const past = drawn++ - shoot.frames;
    if (past < 0) frames.push(frame);
    else mixIn(frames[past], frame, (1 + Math.cos((Math.PI * (past + 1)) / (shoot.overlap + 1))) / 2);
    watcher?.drawn(frame, drawn / times.length);
  }
  for (const frame of frames) spreadColor(frame, width);
  return frames;
}

/** Not through a canvas, which would multiply the colour by alpha and lose it where that is low. */
function pngsOf(frames: Uint8ClampedArray[], options: SheetOptions): string[] {
  const pngOf = (data: Uint8Array | Uint8ClampedArray, { width, height }: { width: number; height: number }): string =>
    EncodeArrayBufferToBase64(encode({ width, height, data, channels: 4 }));
  if (options.layout === 'sequence') return frames.map((frame) => pngOf(frame, options));
  const grid = gridOf(frames.length, options);
  const sheet = new Uint8Array(4 * grid.width * grid.height);
  frames.forEach((frame, i) => grid.put(i, frame, sheet));
  return [pngOf(sheet, grid)];
}

/** Takes over the engine until it settles. */
export async function bakeSheet(
  engine: AbstractEngine,
  source: Effect,
  options: SheetOptions,
  readBytes: ReadBytes,
  watcher?: Watcher,
): Promise<BakedSheet> {
  const report = new Report();
  const effect = bakeable(source, options, report);
  const renderer = new SheetRenderer(engine, readBytes, watcher?.signal);
  try {
    await renderer.assets.load(effect);
    const shoot = await checkedOn(deviceOf(engine), () => prepare(renderer, effect, options, report));
    const { window, overlap, ...timing } = shoot;
    if (window) lookThrough(renderer.camera, window);
    const frames = await checkedOn(deviceOf(engine), () => drawFrames(renderer, effect, shoot, options, watcher));
    const images = pngsOf(frames, options);
    for (const { message } of [...renderer.textures.warnings, ...renderer.assets.warningsFor(effect)]) {
      report.about(effect.name)('missing', message);
    }
    const origin = Vector3.TransformCoordinates(Vector3.Zero(), renderer.scene.getTransformMatrix());
    const [x, y] = [origin.x, -origin.y].map((clip) => (Number.isFinite(clip) ? (clip + 1) / 2 : 0.5));
    const { layout, width, height, blending } = options;
    const placing = { pivot: { x, y }, pixelsPerMeter: window && width / window.width };
    return { layout, width, height, blending, ...timing, ...placing, images, notes: report.notes };
  } finally {
    renderer.scene.dispose();
  }
}
