import type { EffectInstance } from '../../modules/drawing/effect-instance';
import type { Studio } from './studio';

const stepsPerSlice = 15;
const millisecondsPerTurn = 40;

/** Seeks in slices, so that the window answers during a long replay and a newer seek can take over. */
export async function replay(
  instances: readonly EffectInstance[],
  { from, to, step }: { from: number; to: number; step: number },
  studio: Studio,
  isOvertaken: () => boolean,
): Promise<void> {
  let turnBegan = performance.now();
  for (let time = from; ; time = Math.min(time + stepsPerSlice * step, to)) {
    for (const instance of instances) instance.seek(time);
    if (time === to) return;
    if (performance.now() - turnBegan < millisecondsPerTurn) continue;
    await Promise.all([studio.finishWork(), new Promise((resume) => setTimeout(resume))]);
    if (isOvertaken()) return;
    turnBegan = performance.now();
  }
}
