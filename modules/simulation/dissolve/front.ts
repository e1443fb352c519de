/** The shaders' own formulas, run on the host for many points at a time. Each result lasts until the next call. */
import { float, type Float } from '../../../shaders/language/scalars';
import type { HostValue } from '../../../shaders/language/shader/values';
import type { Vec2 } from '../../../shaders/language/vectors';
import { onHost } from '../../../shaders/language/wasm/host-function';
import { band, openedWidth } from '../../../shaders/particle/dissolve/edge';
import { type Front as FrontInputs, vanishingTime } from '../../../shaders/particle/dissolve/surface';
import { compileNoise } from './noise';

/** A mask as fitted to one pose, at any amount. */
export type Front = Omit<HostValue<FrontInputs>, 'amount'>;

export const unfitted: Front = { shapeScale: 0, shapeOffset: 0, noiseStrength: 0, timeScale: 0, timeOffset: 0 };

/** Of points with these lengths of reach and these noises. */
export const vanishingTimes = onHost((front: Omit<FrontInputs, 'amount'>, reach, noise) => [
  vanishingTime({ ...front, amount: float(0) }, reach, noise),
]);

/** For each of two widths: 1 at the cut and behind it, and 0 from that far ahead. */
export const bands = onHost(({ amount, widths }: { amount: Float; widths: Vec2 }, time) =>
  widths.parts.map((width) => band(time, amount, width)),
);

/** 1 for a point that is still there and within a width of the cut, and otherwise 0. */
export const nearCut = onHost(({ amount, width }: { amount: Float; width: Float }, time) => {
  const ahead = time.sub(amount);
  return [
    ahead
      .atLeast(0)
      .and(ahead.less(openedWidth(amount, width)))
      .toFloat(),
  ];
});

/** Now, and not in the frame in which a mesh begins to go. */
export function compileFormulas(): void {
  compileNoise();
  vanishingTimes(unfitted, [], []);
  bands({ amount: 0, widths: [0, 0] }, []);
  nearCut({ amount: 0, width: 0 }, []);
}
