import { decodeParticles, inspectionOf, type ParticleSnapshot, type SnapshotLayout } from '../compiler/inspect';
import type { Vector3 } from '../fields/values';
import type { Detail, SystemState } from './results';
import type { SystemSimulation } from './system-simulation';
import { mirrorMotion } from './mirror-motion';

/** What `decodeParticles` takes. */
export interface ParticleRecords {
  readonly layout: SnapshotLayout;
  readonly words: Int32Array;
  readonly origin: Vector3;
}

export async function readRecords(system: SystemSimulation): Promise<ParticleRecords> {
  const { kernel, ...layout } = inspectionOf(system.program);
  const records = system.executor.createStream('records', layout.words);
  system.prepareToDraw(true);
  system.run(kernel, system.particles, records);
  const [words, { origin }] = [records.read(), system];
  records.dispose();
  return { layout, words: await words, origin };
}

async function inspect(system: SystemSimulation): Promise<Iterable<ParticleSnapshot>> {
  const { layout, words, origin } = await readRecords(system);
  return decodeParticles(layout, words, origin);
}

async function readSystem(system: SystemSimulation, detail: Detail): Promise<SystemState> {
  const { particles, system: settings } = system;
  const inspected = detail === 'particles' ? inspect(system) : [];
  // The CPU's status is taken at once, since more steps may run before this resumes.
  const status = particles.refresh() ?? { offered: particles.status.offered, count: particles.status.count };
  system.executor.submit();
  const [{ offered, count }, snapshots] = await Promise.all([status, inspected]);
  return { name: settings.name, born: offered, alive: count, particles: [...snapshots] };
}

export async function readSystems(
  systems: readonly SystemSimulation[],
  detail: Detail,
  isRightHanded?: boolean,
): Promise<SystemState[]> {
  const states = await Promise.all(systems.map((system) => readSystem(system, detail)));
  return isRightHanded ? states.map((state) => ({ ...state, particles: state.particles.map(mirrorMotion) })) : states;
}
