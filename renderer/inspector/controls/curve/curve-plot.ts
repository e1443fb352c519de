/** Draws curves as SVG, for the thumbnails and the editor. */
import { css, nothing, svg, type SVGTemplateResult } from 'lit';
import { evaluateKeys } from '../../../../modules/fields/curves';
import { type Curves, linesOf } from './curve-modes';

export interface Extent {
  readonly start: number;
  readonly end: number;
  readonly low: number;
  readonly high: number;
}

/** An extent laid over a box of pixels. */
export class Plot {
  constructor(
    readonly extent: Extent,
    readonly width: number,
    readonly height: number,
  ) {}

  x(time: number): number {
    const { start, end } = this.extent;
    return ((time - start) / (end - start)) * this.width;
  }

  y(value: number): number {
    const { low, high } = this.extent;
    return ((high - value) / (high - low)) * this.height;
  }

  time(x: number): number {
    const { start, end } = this.extent;
    return start + (x / this.width) * (end - start);
  }

  value(y: number): number {
    const { low, high } = this.extent;
    return high - (y / this.height) * (high - low);
  }
}

/** Even steps, and both sides of each key so that steps and corners stay sharp. */
function sample(curves: Curves, start: number, end: number, count: number): [time: number, value: number][][] {
  const even = Array.from({ length: count + 1 }, (_, i) => start + ((end - start) * i) / count);
  return linesOf(curves).map((keys) =>
    [...even, ...keys.flatMap(({ time }) => [time - 1e-4, time])]
      .filter((time) => time >= start && time <= end)
      .sort((a, b) => a - b)
      .map((time) => [time, evaluateKeys(keys, time, curves)]),
  );
}

/** Holds every key, the curve between them, times 0 to 1, and zero. */
export function extentOf(curves: Curves): Extent {
  const keys = linesOf(curves).flat();
  const times = keys.map(({ time }) => time);
  const [start, end] = [Math.min(0, ...times), Math.max(1, ...times)];
  const between = sample(curves, start, end, 32).flat();
  const values = [0, ...keys.map(({ value }) => value), ...between.map(([, value]) => value)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // Rounding takes a curve that ends on zero a hair below it, which must not open up the negative axis.
  const floor = low > -1e-6 * high ? 0 : low;
  return { start, end, low: floor, high: high - floor < 1e-9 ? floor + 1 : high };
}

/** One curve is filled down to zero; two have the band between them filled. */
export function drawCurves(curves: Curves, plot: Plot): SVGTemplateResult {
  const lines = sample(curves, plot.extent.start, plot.extent.end, Math.ceil(plot.width / 3)).map((line) =>
    line.map(([time, value]) => `${plot.x(time).toFixed(1)},${plot.y(value).toFixed(1)}`),
  );
  const upper = lines[lines.length - 1];
  const floor = lines.length > 1 ? lines[0] : [`0,${plot.y(0)}`, `${plot.width},${plot.y(0)}`];
  return svg`
    <polygon class="band" points=${[...upper, ...floor.toReversed()].join(' ')} />
    ${lines.length > 1 ? svg`<polyline class="line lower" points=${floor.join(' ')} />` : nothing}
    <polyline class="line" points=${upper.join(' ')} />
  `;
}

export const plotStyles = css`
  .band {
    fill: var(--accent-wash);
  }
  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .line.lower {
    stroke: var(--second-curve);
  }
`;
