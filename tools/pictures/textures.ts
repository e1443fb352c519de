import { PNG } from 'pngjs';
import { noiseAt } from '../../modules/simulation/dissolve/noise';

const saturate = (value: number): number => Math.min(Math.max(value, 0), 1);

/** Both coordinates run from −1 to 1, from the top left. A painter that gives three channels makes a file with no alpha. */
function paint(side: number, painter: (x: number, y: number) => number[]): Buffer {
  const png = new PNG({ width: side, height: side });
  const coordinate = (texel: number): number => ((texel + 0.5) / side) * 2 - 1;
  for (let i = 0; i < side * side; i++) {
    const [red, green, blue, alpha = 1] = painter(coordinate(i % side), coordinate(Math.floor(i / side)));
    png.data.set(
      [red, green, blue, alpha].map((channel) => Math.round(255 * saturate(channel))),
      4 * i,
    );
  }
  return PNG.sync.write(png, { colorType: painter(0, 0).length === 3 ? 2 : 6 });
}

function puff(x: number, y: number): number {
  return saturate(1 - x * x - y * y) ** 1.5 * (0.45 + 0.55 * noiseAt([[1.3 * x], [1.3 * y], [2]])[0]);
}

const band = (distance: number, width: number): number => Math.exp(-((distance / width) ** 2));

export const textures = {
  /** Black where it is transparent, as many real ones are. */
  'smoke.png': paint(128, (x, y) => (puff(x, y) > 0.004 ? [1, 1, 1, puff(x, y)] : [0, 0, 0, 0])),
  'flame.png': paint(128, (x, y) => [1.7, 1, 0.35].map((gain) => gain * puff(x, y))),
  /** A hot core that adds light, inside soot that covers. */
  'ember.png': paint(128, (x, y) => [
    ...[1.6, 0.8, 0.25].map((gain) => gain * puff(1.6 * x, 1.6 * y)),
    1.6 * puff(x, y),
  ]),
  'card.png': paint(128, (x, y) => [1, 1, 1, 40 * (0.9 - Math.hypot(x, y))]),
  'chevron.png': paint(128, (x, y) => [1, 1, 1, band(x + 0.35 - Math.abs(y), 0.25) * saturate(4 - 4.4 * Math.abs(y))]),
  'rings.png': paint(256, (x, y) => {
    const frame = Number(x > 0) + 2 * Number(y > 0);
    const radius = Math.hypot(2 * Math.abs(x) - 1, 2 * Math.abs(y) - 1);
    return [1, 1, 1, band(radius - 0.25 - 0.17 * frame, 0.09)];
  }),
  'shockwave.png': paint(128, (x, y) => {
    const radius = Math.hypot(x, y) + 1e-6;
    const push = band(radius - 0.65, 0.13) / radius / 2;
    return [0.502 - x * push, 0.502 + y * push, 1];
  }),
};
