/** What a saved file gives, in a form that is small enough to keep for every release. */
import { loadPlayable, playTo, startSimulation } from '../../main/cli/commands/play';

const rounded = (value) => (Array.isArray(value) ? value.map(rounded) : Number(value.toPrecision(7)));
const attributes = ['age', 'lifetime', 'position', 'velocity', 'size', 'rotation', 'color', 'frame'];

/** The mean size of each attribute stands for all the particles, and a few are kept whole. */
function summaryOf({ name, born, alive, particles }) {
  const present = attributes.filter((attribute) => particles[0]?.[attribute] !== undefined);
  const meanOf = (attribute) => {
    const sums = [particles[0][attribute]].flat().fill(0);
    for (const particle of particles) [particle[attribute]].flat().forEach((value, i) => (sums[i] += Math.abs(value)));
    return rounded(sums.map((sum) => sum / alive));
  };
  const picked = new Set(alive === 0 ? [] : [0, alive >> 1, alive - 1]);
  return {
    name,
    born,
    alive,
    means: Object.fromEntries(present.map((attribute) => [attribute, meanOf(attribute)])),
    samples: [...picked].map((index) => {
      const { id, ...values } = particles[index];
      return { id, ...Object.fromEntries(Object.entries(values).map(([key, value]) => [key, rounded(value)])) };
    }),
  };
}

/** Plays a file as the commands do, and sums up each system at that time. */
export async function statesOf(file: string, time: number, backend: 'cpu' | 'gpu' = 'cpu', device?: GPUDevice) {
  const simulation = startSimulation(await loadPlayable(file, { time }), backend, device);
  await playTo(simulation, time, device);
  const systems = await simulation.read();
  simulation.dispose();
  return systems.map(summaryOf);
}
