/**
 * Chooses a GIF's colours. The usual libraries first drop the low bits of each channel, which merges the few dark levels
 * that a glow fades through, so this works on all 24.
 */

export type Color = readonly [red: number, green: number, blue: number];

interface Sample {
  readonly color: Color;
  readonly weight: number;
}

interface Cluster {
  readonly samples: readonly Sample[];
  readonly mean: Color;
  /** The weighted sum of squared distances from the mean, in each channel. */
  readonly spread: readonly number[];
}

const mostPixels = 1_000_000;
const mostSamples = 40_000;
const refinements = 3;

/** A colour weighs the root of its count, so that the backdrop leaves most of the palette to the effect. */
function samplesOf(frames: readonly Uint8ClampedArray[]): Sample[] {
  const counts = new Map<number, number>();
  const pixels = frames[0].length / 4;
  const taken = Math.min(pixels, Math.ceil(mostPixels / frames.length));
  let phase = 0;
  for (const frame of frames) {
    for (let i = 0; i < taken; i++) {
      // The golden ratio spreads them evenly, and falls in with no row length.
      phase = (phase + 0.6180339887) % 1;
      const at = 4 * Math.floor(((i + phase) * pixels) / taken);
      const key = (frame[at] << 16) | (frame[at + 1] << 8) | frame[at + 2];
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const stride = Math.ceil(counts.size / mostSamples);
  return [...counts].flatMap(([key, count], i): Sample[] => {
    const isRare = count < stride;
    const weight = Math.sqrt(count) * (isRare ? stride : 1);
    return isRare && i % stride > 0 ? [] : [{ color: [key >> 16, (key >> 8) & 255, key & 255], weight }];
  });
}

function clusterOf(samples: readonly Sample[]): Cluster {
  const sum = (part: (color: Color) => number): number =>
    samples.reduce((total, { color, weight }) => total + weight * part(color), 0);
  const weight = sum(() => 1);
  const [red, green, blue] = [0, 1, 2].map((channel) => sum((color) => color[channel]) / weight);
  const mean = [red, green, blue] as const;
  return { samples, mean, spread: mean.map((middle, channel) => sum((color) => (color[channel] - middle) ** 2)) };
}

function clustersBy(samples: readonly Sample[], indexOf: (color: Color) => number): Cluster[] {
  const groups: Sample[][] = [];
  for (const sample of samples) (groups[indexOf(sample.color)] ??= []).push(sample);
  return groups.filter(Boolean).map(clusterOf);
}

/** Of a palette laid out as red, green and blue in turn. */
export function nearestIn(palette: Int32Array, red: number, green: number, blue: number): number {
  let nearest = 0;
  let least = Infinity;
  for (let at = 0; at < palette.length; at += 3) {
    const distance = (palette[at] - red) ** 2 + (palette[at + 1] - green) ** 2 + (palette[at + 2] - blue) ** 2;
    if (distance >= least) continue;
    least = distance;
    nearest = at;
  }
  return nearest / 3;
}

const paletteOf = (clusters: readonly Cluster[]): Int32Array =>
  Int32Array.from(
    clusters.flatMap(({ mean }) => mean),
    Math.round,
  );

/** Up to `size` colours for all the frames: the widest cluster is split again and again, and k-means settles them. */
export function choosePalette(frames: readonly Uint8ClampedArray[], size: number): Int32Array {
  const samples = samplesOf(frames);
  let clusters = [clusterOf(samples)];
  const widthOf = ({ spread }: Cluster): number => Math.max(...spread);
  while (clusters.length < Math.min(size, samples.length)) {
    const widest = clusters.reduce((most, each) => (widthOf(each) > widthOf(most) ? each : most));
    const channel = widest.spread.indexOf(widthOf(widest));
    const halves = clustersBy(widest.samples, (color) => Number(color[channel] > widest.mean[channel]));
    clusters = [...clusters.filter((each) => each !== widest), ...halves];
  }
  for (let round = 0; round < refinements; round++) {
    const palette = paletteOf(clusters);
    clusters = clustersBy(samples, (color) => nearestIn(palette, ...color));
  }
  return paletteOf(clusters);
}
