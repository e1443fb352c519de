import fc from 'fast-check';
import { AssetLibrary } from '../../modules/simulation/asset-library';
import { babylonModels } from '../../modules/babylon/models/babylon-models';
import type { Pose } from '../../modules/base/pose';
import { effectFromJson } from '../../modules/format/read';
import { compareSystems, quantities } from '../../modules/simulation/compare';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { tunePlan } from '../../modules/simulation/plan/compilation';
import type { SystemState } from '../../modules/simulation/results';
import { randomSystem, randomWorld } from '../support/random-effects';
import { randomParameters, randomScriptedSystem } from '../support/random-expressions';

const assets = new AssetLibrary(() => Promise.reject(new Error('absent')), babylonModels);
const steps = 600;
const stepsBetweenChecks = 10;

/** Random expressions show their values in Custom Data. */
function largestCustomDifference(...sides: SystemState[]): number {
  const [own, other] = sides.map(({ particles }) =>
    particles.flatMap(({ custom1 = [], custom2 = [] }) => [...custom1, ...custom2]),
  );
  return own.reduce((most, value, i) => Math.max(most, Math.abs(value - other[i])), 0);
}

/**
 * The comparison of the parity test, at a size that only a real GPU gets through. With `isTuned` the CPU runs tuned kernels,
 * and a rate brings the births, since an `emit` would send it back to the general ones.
 */
export async function measureParity(device: GPUDevice, effects: number, { isScripted = false, isTuned = false } = {}) {
  const result = {
    effects,
    compared: 0,
    /** Those of them in systems that ran tuned kernels. */
    tuned: 0,
    unmatched: 0,
    agrees: true,
    largest: Object.fromEntries([...quantities, 'custom'].map((name) => [name, 0])),
  };
  for (const [seed, system] of fc
    .sample<{ emission?: object }>(isScripted ? randomScriptedSystem : randomSystem, { seed: 1, numRuns: effects })
    .entries()) {
    const effect = effectFromJson({
      format: 'kunai-vfx',
      version: 1,
      seed,
      ...(isScripted && { parameters: randomParameters }),
      systems: [isTuned ? { ...system, emission: { ...system.emission, enabled: true, rateOverTime: 600 } } : system],
    });
    // Every other effect moves, turns and is mirrored, among colliders that move.
    let time = 0;
    const moves = seed % 2 === 1;
    const locate = ({ values }: Pose) =>
      moves && values.set([Math.sin(time), 0, time / 4, 0, Math.sin(time / 2), 0, Math.cos(time / 2), -1, 1.5, 1]);
    const sides = (['cpu', 'gpu'] as const).map(
      (backend) => new EffectSimulation(effect, { backend, device, assets, world: randomWorld, locate }),
    );
    if (sides[1].notices.length > 0) throw new Error(sides[1].notices[0]);
    if (isTuned) await tunePlan(sides[0].plan, 2000);
    for (const side of sides) side.play();
    for (let step = 0; step < steps; step += stepsBetweenChecks) {
      time += stepsBetweenChecks * effect.step;
      const [floor, ball] = randomWorld.colliders;
      for (const side of sides) {
        if (moves) side.setWorld({ colliders: [floor, { ...ball, position: [0, 0, 3 * Math.cos(time)] }] });
        if (!isTuned) side.emit(0, {}, 100);
        side.advance(stepsBetweenChecks * effect.step);
      }
      const [cpu, gpu] = await Promise.all(sides.map((side) => side.read()));
      cpu.forEach((state, i) => {
        const { unmatched, largest, agrees } = compareSystems(state, gpu[i]);
        result.compared += state.alive;
        const { plan, hasStrayed } = sides[0].systems[i];
        if (plan.tuned.kernels && !hasStrayed) result.tuned += state.alive;
        result.unmatched += unmatched;
        const custom = largestCustomDifference(state, gpu[i]);
        // GPUs flush the very smallest numbers to zero.
        result.agrees &&= agrees && custom < 1e-37;
        result.largest.custom = Math.max(result.largest.custom, custom);
        for (const name of quantities) result.largest[name] = Math.max(result.largest[name], largest[name]);
      });
    }
    for (const side of sides) side.dispose();
  }
  if (isTuned && result.tuned === 0) throw new Error('No tuned kernel has run.');
  return result;
}
