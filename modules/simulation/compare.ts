/** The verdict on two states of one effect. */
import type { ParticleSnapshot } from '../compiler/inspect';
import type { SystemState } from './results';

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

/** A state whose particles may come one at a time, by id, since millions do not fit in memory as objects. */
export type ListedState = Omit<SystemState, 'particles'> & { readonly particles: Iterable<ParticleSnapshot> };

export function compareSystems(first: ListedState, second: ListedState): SystemComparison {
  const others = second.particles[Symbol.iterator]();
  let other: ParticleSnapshot | undefined = others.next().value;
  const largest = { position: 0, velocity: 0, size: 0, rotation: 0, color: 0 };
  let [matched, apart] = [0, 0];
  for (const particle of first.particles) {
    while (other && other.id < particle.id) other = others.next().value;
    if (other?.id !== particle.id) continue;
    matched++;
    let isClose = true;
    for (const quantity of quantities) {
      particle[quantity].forEach((value, i) => {
        // A NaN sticks, and is not close.
        const difference = Math.abs(value - other![quantity][i]);
        largest[quantity] = Math.max(largest[quantity], difference);
        isClose &&= difference <= tolerances[quantity];
      });
    }
    if (!isClose) apart++;
  }
  const unmatched = first.alive + second.alive - 2 * matched;
  return { unmatched, apart, largest, agrees: unmatched === 0 && apart === 0 && first.born === second.born };
}
