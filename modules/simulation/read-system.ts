import { decodeParticles, inspectionOf, type ParticleSnapshot } from '../compiler/inspect';
import type { Detail, SystemState } from './results';
import type { StepInputs } from './step-inputs';
import type { SystemCore } from './system-core';

/** The system has written its pose first. */
export async function inspect(system: SystemCore): Promise<Iterable<ParticleSnapshot>> {
  const inspection = inspectionOf(system.program);
  const records = system.executor.createStream('records', inspection.words);
  system.run(inspection.kernel, system.particles, records);
  const [words, { origin }] = [records.read(), system.poses];
  records.dispose();
  return decodeParticles(inspection, await words, origin);
}

export async function readSystem(system: SystemCore, at: StepInputs, detail: Detail): Promise<SystemState> {
  const { particles, system: settings } = system;
  system.poses.writeStill(at);
  const inspected = detail === 'particles' ? inspect(system) : [];
  // The CPU's status is taken at once, since more steps may run before this resumes.
  const status = particles.refresh() ?? { ...particles.status };
  system.executor.submit();
  const [{ offered, count }, snapshots] = await Promise.all([status, inspected]);
  return { name: settings.name, born: offered, alive: count, particles: [...snapshots] };
}
