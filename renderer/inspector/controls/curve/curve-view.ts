/** Zooming and panning the plot of the curve editor. */
import { clamp } from '../../../ui/numbers';
import type { Extent, Plot } from './curve-plot';

/** The narrowest and widest span of an axis. */
const spans = [0.01, 1e7] as const;

function stretch(from: number, to: number, about: number, factor: number): [number, number] {
  const allowed = clamp((to - from) * factor, Math.min(spans[0], to - from), spans[1]) / (to - from);
  return [about + (from - about) * allowed, about + (to - about) * allowed];
}

/** The point at pixel `x`, `y` stays there. A factor above 1 shows more. */
export function zoomed(plot: Plot, x: number, y: number, timeFactor: number, valueFactor: number): Extent {
  const [start, end] = stretch(plot.extent.start, plot.extent.end, plot.time(x), timeFactor);
  const [low, high] = stretch(plot.extent.low, plot.extent.high, plot.value(y), valueFactor);
  return { start, end, low, high };
}

/** Moves the curve by so many pixels. */
export function panned(plot: Plot, dx: number, dy: number): Extent {
  const { width, height } = plot;
  return { start: plot.time(-dx), end: plot.time(width - dx), low: plot.value(height - dy), high: plot.value(-dy) };
}
