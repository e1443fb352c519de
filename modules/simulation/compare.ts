/** The verdict on two states of one effect. */
import type { SystemState } from './system-simulation';

/** 1 mm, and one level of 8-bit colour. */
export const tolerances = { position: 1e-3, velocity: 1e-3, size: 1e-3, rotation: 0.01, color: 1 / 255 };
export type Quantity = keyof typeof tolerances;
export const quantities = Object.keys(tolerances) as Quantity[];

export interface SystemComparison {
  /** Ids alive on one side only. */
  readonly unmatched: number;
  /** Particles alive on both sides that differ by more than a tolerance. */
  readonly apart: number;
  readonly largest: Readonly<Record<Quantity, number>>;
  readonly agrees: boolean;
}

export function compareSystems(first: SystemState, second: SystemState): SystemComparison {
  const others = new Map(second.particles.map((particle) => [particle.id, particle]));
  const largest = { position: 0, velocity: 0, size: 0, rotation: 0, color: 0 };
  let [matched, apart] = [0, 0];
  for (const particle of first.particles) {
    const other = others.get(particle.id);
    if (!other) continue;
    matched++;
    let isClose = true;
    for (const quantity of quantities) {
      particle[quantity].forEach((value, i) => {
        // A NaN sticks, and is not close.
        const difference = Math.abs(value - other[quantity][i]);
        largest[quantity] = Math.max(largest[quantity], difference);
        isClose &&= difference <= tolerances[quantity];
      });
    }
    if (!isClose) apart++;
  }
  const unmatched = first.alive + second.alive - 2 * matched;
  return { unmatched, apart, largest, agrees: unmatched === 0 && apart === 0 && first.born === second.born };
}
