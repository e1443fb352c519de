import type { Scene } from '@babylonjs/core/scene.js';
import type { Extent } from '../../../modules/authoring/check/extent';
import { hundred } from '../../../modules/authoring/check/hundred';
import { type InstancesPlayed, type Pause, screen } from '../../../modules/authoring/check/measurement';
import type { Workload } from '../../../modules/authoring/check/workload';
import { allSystems } from '../../../modules/format/effect';
import type { EffectFiles } from '../../../modules/runtime/prefab/effect-files';
import { stepsIn } from '../../../modules/simulation/clock';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { clamp } from '../../ui/numbers';
import { Copies, lookOver, spiralPlaces } from '../../viewport/preview/copies';
import { timeCopies } from '../../viewport/preview/time-copies';

/** Over all the instances, which keeps this part of the check to about a second. */
const most = { particles: 500_000, particleSteps: 5e7, systemSteps: 4e5, meshes: 4 };

/** Plays as many of a hundred instances as can be afforded, on the CPU, up to their busiest step. */
export async function measureHundred(
  { effect, counts, placeAt }: Workload,
  { distance }: Extent,
  scene: Scene,
  files: EffectFiles,
  pause: Pause,
): Promise<InstancesPlayed> {
  const systems = allSystems(effect).map(({ system }) => system);
  // Copies play through what a prewarm would have done.
  const prewarmed = Math.max(0, ...systems.map(({ main }) => (main.prewarm ? stepsIn(main.duration, effect.step) : 0)));
  const steps = Math.min(counts.busiestSteps[0] + prewarmed, counts.steps);
  const peak = counts.systems.reduce((sum, system) => sum + system.peak, 0);
  const affordable = Math.min(
    most.particles / peak,
    most.meshes / effect.meshes.length,
    most.particleSteps / (peak * steps),
    most.systemSteps / (systems.length * steps),
  );
  const instances = clamp(Math.floor(affordable), 1, hundred);

  const width = 2 * distance * Math.sin(screen.fov / 2);
  lookOver(scene, instances, width);
  const copies = new Copies(effect, spiralPlaces(instances, width), scene);
  copies.poseAt = placeAt && ((seconds) => ({ position: placeAt(seconds), heading: 0 }));
  // The preview has particles in the same heap, and plays on between these turns.
  const { heap } = CpuExecutor.shared();
  let bytes = 0;
  const run = (work: () => void): number => {
    const [before, began] = [heap.bytesInUse, performance.now()];
    work();
    const milliseconds = performance.now() - began;
    bytes += heap.bytesInUse - before;
    return milliseconds;
  };
  try {
    await copies.create({ ...files, backend: 'cpu' });
    await copies.whenReady();
    for (let step = 0; step < steps; step++) {
      await pause(step / steps);
      run(() => copies.seek(step * effect.step));
    }
    let [particles, draws] = [0, 0];
    const milliseconds = await timeCopies(copies, async (work) => {
      const taken = run(work);
      particles = Math.max(particles, copies.alive);
      draws = Math.max(draws, copies.draws);
      return taken;
    });
    return { instances, particles, draws, bytes, milliseconds };
  } finally {
    copies.dispose();
  }
}
