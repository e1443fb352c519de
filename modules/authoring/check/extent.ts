/** Where an effect's particles go, from a sample of them. */
import type { Vector3 } from '../../fields/values';
import { withDrawnSizes } from '../drawn-sizes';
import { allSystems, type System } from '../../format/effect';
import { Pose } from '../../base/pose';
import type { ParticleSnapshot } from '../../compiler/inspect';
import { renderModeOf } from '../../stack/render-modes/render-modes';
import { startOnCpu, withCapacities } from './counts';
import { type Pause, screen } from './measurement';
import { evenSteps, momentsOf } from './moments';
import type { Workload } from './workload';

const sampledParticles = 4000;
const sampledMoments = 24;
/** On each side along each axis, so that a few strays do not pull the camera away. */
const strayShare = 0.05;
/** About as near as a player comes. */
const leastDistance = 4;

export interface Extent {
  /** Of a camera that has the effect in view. */
  readonly target: Vector3;
  readonly distance: number;
  readonly clearances: readonly (number | undefined)[];
}

interface Mass {
  readonly position: Vector3;
  readonly radius: number;
  readonly weight: number;
}

/** How far all but the strays reach along an axis, one way or the other. */
function bulkEnd(masses: readonly Mass[], axis: number, way: 1 | -1): number[] {
  const ends = masses.map(({ position, radius, weight }) => ({ end: way * position[axis] + radius, weight }));
  let strays = strayShare * ends.reduce((sum, { weight }) => sum + weight, 0);
  const last = ends.sort((a, b) => b.end - a.end).find(({ weight }) => (strays -= weight) < 0);
  return last ? [way * last.end] : [];
}

/** No corner of the particle's quad is further from it. */
function reachOf(system: System, { size: [width, height], velocity }: ParticleSnapshot): number {
  const { size, speed = 0 } = renderModeOf(system).extent(system.renderer);
  return size * Math.max(Math.abs(width), Math.abs(height)) + speed * Math.hypot(...velocity);
}

export async function findExtent(workload: Workload, pause: Pause): Promise<Extent> {
  const { effect, counts, assets } = workload;
  const systems = allSystems(effect).map(({ system }) => system);
  const share = Math.ceil(sampledParticles / systems.length);
  const capacities = systems.map(({ main }) => Math.min(main.maxParticles, share));
  const steps = new Set([...momentsOf(counts), ...evenSteps(counts.steps, sampledMoments), counts.steps]);
  const clearances: (number | undefined)[] = systems.map(() => undefined);
  const masses: Mass[] = [];
  const simulation = startOnCpu(withCapacities(workload, capacities));
  const outline = simulation.meshes.simulation?.outline(0, new Pose()) ?? [];
  try {
    for (let step = 1; step <= counts.steps; step++) {
      await pause(step / counts.steps);
      simulation.advance(effect.step);
      if (!steps.has(step)) continue;
      for (const [index, { particles }] of withDrawnSizes(await simulation.read(), effect, assets).entries()) {
        for (const particle of particles) {
          const { position, size, color } = particle;
          const clearance = Math.abs(position[1]) - reachOf(systems[index], particle);
          clearances[index] = Math.min(clearances[index] ?? Infinity, clearance);
          const width = Math.abs(size[0]);
          // A glow lights an effect and is not its body, so a camera does not back away to fit it in.
          const radius = systems[index].material.blend === 'additive' ? 0 : width / 2;
          masses.push({ position, radius, weight: width * color[3] });
        }
      }
    }
  } finally {
    simulation.dispose();
  }
  const box: number[][] = [];
  for (const axis of [0, 1, 2]) {
    await pause(1);
    const ends = [...bulkEnd(masses, axis, -1), ...bulkEnd(masses, axis, 1), ...outline.map((point) => point[axis])];
    box.push(ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [0, 0]);
  }
  const [x, y, z] = box.map(([low, high]) => (low + high) / 2);
  const radius = Math.max(...box.map(([low, high]) => (high - low) / 2));
  return { target: [x, y, z], distance: Math.max(radius / Math.sin(screen.fov / 2), leastDistance), clearances };
}
