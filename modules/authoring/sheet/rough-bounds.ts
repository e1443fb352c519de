import type { Vector3 } from '../../fields/values';
import { withDrawnSizes } from '../drawn-sizes';
import { allSystems, type Effect, mapSystems } from '../../format/effect';
import { EffectSimulation, type SimulationOptions } from '../../simulation/effect-simulation';
import { Pose } from '../../base/pose';

const particleBudget = 4000;
const mostMoments = 24;

/** A ball round some of the particles at some of the times, and round the meshes. It is cheap for any effect. */
export async function roughBounds(
  effect: Effect,
  times: readonly number[],
  surroundings: Required<Pick<SimulationOptions, 'assets' | 'world'>>,
): Promise<{ center: Vector3; reach: number }> {
  const most = Math.ceil(particleBudget / allSystems(effect).length);
  const few = mapSystems(effect, ({ main, ...system }) => ({
    ...system,
    main: { ...main, maxParticles: Math.min(main.maxParticles, most) },
  }));
  const simulation = new EffectSimulation(few, { ...surroundings, backend: 'cpu', record: true });
  const [low, high] = [Infinity, -Infinity].map((end) => [end, end, end]);
  const include = (point: readonly number[], radius = 0): void =>
    point.forEach((value, axis) => {
      low[axis] = Math.min(low[axis], value - radius);
      high[axis] = Math.max(high[axis], value + radius);
    });
  try {
    for (const time of times.filter((_, i) => i % Math.ceil(times.length / mostMoments) === 0)) {
      simulation.seek(time + effect.step);
      for (const point of simulation.meshes.simulation?.outline(time, new Pose()) ?? []) include(point);
      for (const { particles } of withDrawnSizes(await simulation.read(), effect, surroundings.assets)) {
        for (const { position, size } of particles) include(position, Math.max(...size.map(Math.abs)) / 2);
      }
    }
  } finally {
    simulation.dispose();
  }
  if (!low.every(Number.isFinite)) return { center: [0, 0, 0], reach: 1 };
  const [x, y, z] = low.map((value, axis) => (value + high[axis]) / 2);
  return { center: [x, y, z], reach: Math.max(Math.hypot(high[0] - x, high[1] - y, high[2] - z), 0.01) };
}
