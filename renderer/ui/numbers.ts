export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Keeps dragged values short in the file. `step` is rounded down to a power of ten. */
export function roundTo(value: number, step: number): number {
  const decimals = clamp(-Math.floor(Math.log10(step)), 0, 20);
  return Number(value.toFixed(decimals)) + 0;
}

/** Multiples of 1, 2 or 5 times a power of ten: at most about `count` of them from `min` to `max`. */
export function ticks(min: number, max: number, count: number): number[] {
  const rough = (max - min) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough * 0.999)!;
  const first = Math.ceil(min / step - 1e-9);
  return Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, i) => roundTo((first + i) * step, step));
}
