import type { Counts } from './counts';

const evenMoments = 8;
const mostMoments = 32;
/** Over all moments, which keeps the check quick where pixels are drawn in software. */
const mostDrawn = { particles: 400_000, systems: 1000 };

export function evenSteps(steps: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => Math.ceil((steps * (i + 0.5)) / count));
}

/** The steps to draw, in order: the busiest, an even spread, and the start, middle and end of each brief flash. */
export function momentsOf({ busiestSteps, steps, systems }: Counts): number[] {
  const peak = systems.reduce((sum, system) => sum + system.peak, 0);
  const chosen = new Set([...busiestSteps, ...evenSteps(steps, evenMoments)]);
  for (const { firstStep, lastStep } of systems.filter((system) => system.peak > 0)) {
    const span = lastStep - firstStep;
    for (const share of [0.5, 0.15, 0.85]) {
      const step = Math.round(firstStep + share * span);
      if (![...chosen].some((other) => Math.abs(other - step) <= 0.15 * span)) chosen.add(step);
    }
  }
  const affordable = Math.min(mostMoments, mostDrawn.particles / peak, mostDrawn.systems / systems.length);
  return [...chosen].slice(0, Math.max(affordable, 2)).sort((a, b) => a - b);
}
