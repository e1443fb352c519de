import type { Dissolve } from '../../stack/mesh-dissolve';
import { formulas } from '../../fields/formula';

/** When the amount stops changing: at once for a number, and never for a curve that repeats. */
export function dissolveSeconds({ amount, duration, mask }: Dissolve): number {
  if (mask !== '' || typeof amount === 'number' || 'min' in amount) return 0;
  // A parameter may change it at any time, and the game then ends the effect.
  if ('expression' in amount) return formulas.get(amount)?.followsT ? duration : Infinity;
  if ((amount.postWrapMode ?? 'clamp') !== 'clamp') return Infinity;
  const keys = 'curve' in amount ? amount.curve : [...amount.minCurve, ...amount.maxCurve];
  return duration * Math.max(0, ...keys.map(({ time }) => time));
}

export interface MeshClocks {
  readonly meshes: { readonly steps: number; readonly running: boolean };
  readonly timeline: { readonly lag: number };
  readonly effect: { readonly step: number };
}

/** The meshes' time, so many steps behind their state. By default that is as they are drawn, like the particles. */
export function meshSeconds({ meshes, timeline, effect }: MeshClocks, behind = timeline.lag): number {
  return Math.max(0, meshes.steps - (meshes.running ? behind : 0)) * effect.step;
}
