import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadPlayable, startSimulation } from '../../main/cli/commands/play';
import { compareSystems, quantities } from '../../modules/simulation/compare';

const stepsBetweenChecks = 15;

/** Plays every effect under a folder on both back ends, and compares them as they go. */
export async function measureUnityParity(device: GPUDevice, folder: string, steps: number) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.vfx'));
  if (files.length === 0) throw new Error(`There is no .vfx file under ${folder}.`);
  const results = [];
  for (const file of files.sort()) {
    const playable = await loadPlayable(join(folder, file), { time: 0 });
    const sides = (['cpu', 'gpu'] as const).map((backend) => startSimulation(playable, backend, device));
    const result = { file, compared: 0, unmatched: 0, largest: 0, agrees: true };
    // Some systems emit only as they move, or when a script says so.
    for (const side of sides) side.systems.forEach((_, index) => side.emit(index, {}, 20));
    for (let step = 0; step < steps; step += stepsBetweenChecks) {
      for (const side of sides) side.advance(stepsBetweenChecks * playable.effect.step);
      const [cpu, gpu] = await Promise.all(sides.map((side) => side.read()));
      cpu.forEach((state, i) => {
        const { unmatched, largest, agrees } = compareSystems(state, gpu[i]);
        result.compared += state.alive;
        result.unmatched += unmatched;
        result.largest = Math.max(result.largest, ...quantities.map((name) => largest[name]));
        result.agrees &&= agrees;
      });
    }
    for (const side of sides) side.dispose();
    results.push(result);
  }
  return results;
}
