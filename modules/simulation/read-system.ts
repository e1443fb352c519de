import { decodeParticles, inspectionOf, type ParticleSnapshot } from '../compiler/inspect';
import type { Detail, SystemState } from './results';
import type { SystemSimulation } from './system-simulation';

export async function inspect(system: SystemSimulation): Promise<Iterable<ParticleSnapshot>> {
  const inspection = inspectionOf(system.program);
  const records = system.executor.createStream('records', inspection.words);
  system.prepareToDraw(true);
  system.run(inspection.kernel, system.particles, records);
  const [words, { origin }] = [records.read(), system];
  records.dispose();
  return decodeParticles(inspection, await words, origin);
}

export async function readSystem(system: SystemSimulation, detail: Detail): Promise<SystemState> {
  const { particles, system: settings } = system;
  const inspected = detail === 'particles' ? inspect(system) : [];
  // The CPU's status is taken at once, since more steps may run before this resumes.
  const status = particles.refresh() ?? { offered: particles.status.offered, count: particles.status.count };
  system.executor.submit();
  const [{ offered, count }, snapshots] = await Promise.all([status, inspected]);
  return { name: settings.name, born: offered, alive: count, particles: [...snapshots] };
}
