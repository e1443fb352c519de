/** Where a job has so many items that the whole GPU should work on it, and no longer one workgroup. */

export const mostSmallItems = 10_240;
/** A small sort compares every key with every other. */
export const mostSmallKeys = 4096;

/** Events, ring buffers and a raised rate take a job past its system's `maxParticles`, which is no cause to compile. */
const leeway = 4;

export function isLarge(items: number, mostSmall: number, pipelines: { readonly arePassesCompiled: boolean }): boolean {
  return items > mostSmall && (items > leeway * mostSmall || pipelines.arePassesCompiled);
}
