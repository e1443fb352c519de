/** The shaders' own formulas, run on the host for many points at a time. Each point is a reach's length and a noise. */
import type { Float } from '../../../shaders/language/scalars';
import type { HostValue } from '../../../shaders/language/shader/values';
import type { Vec2 } from '../../../shaders/language/vectors';
import { onHost } from '../../../shaders/language/wasm/host-function';
import { band, openedWidth } from '../../../shaders/particle/dissolve/edge';
import { type Front as FrontInputs, vanishingTime } from '../../../shaders/particle/dissolve/surface';

export type Front = HostValue<FrontInputs>;

export const vanishingTimes = onHost((front: FrontInputs, reach, noise) => [vanishingTime(front, reach, noise)]);

/** For each of two widths: 1 at the cut and behind it, and 0 from that far ahead. */
export const bands = onHost(({ front, widths }: { front: FrontInputs; widths: Vec2 }, reach, noise) =>
  widths.parts.map((width) => band(vanishingTime(front, reach, noise), front.amount, width)),
);

/** 1 for a point that is still there and within a width of the cut, and otherwise 0. */
export const nearCut = onHost(({ front, width }: { front: FrontInputs; width: Float }, reach, noise) => {
  const ahead = vanishingTime(front, reach, noise).sub(front.amount);
  return [
    ahead
      .atLeast(0)
      .and(ahead.less(openedWidth(front.amount, width)))
      .toFloat(),
  ];
});
