import { Command } from 'commander';
import type { Backend } from '../../../modules/format/effect';
import { compareSystems, type ListedState, quantities } from '../../../modules/simulation/compare';
import { describeAdapter, withDevice } from '../node-gpu';
import { seedOption, timeOption } from './options';
import { listParticles, loadPlayable, type Playable, playTo, startSimulation } from './play';
import { formatTable } from './table';

interface Side {
  systems: ListedState[];
  stepMilliseconds: number;
}

async function runSide(playable: Playable, time: number, backend: Backend, device?: GPUDevice): Promise<Side> {
  const simulation = startSimulation(playable, backend, device);
  // Compiles the kernels before the clock starts.
  simulation.systems.forEach((_, index) => simulation.emit(index, {}, 1));
  await playTo(simulation, playable.effect.step, device);
  simulation.restart();

  const start = performance.now();
  await playTo(simulation, time, device);
  const stepMilliseconds = (performance.now() - start) / Math.max(simulation.steps, 1);
  const systems = await listParticles(simulation);
  simulation.dispose();
  return { systems, stepMilliseconds };
}

async function compare(file: string, options: { time: number; seed?: number }): Promise<void> {
  const playable = await loadPlayable(file, options);
  const { gpu, adapter } = await withDevice(async (device) => ({
    gpu: await runSide(playable, options.time, 'gpu', device),
    adapter: describeAdapter(device.adapterInfo),
  }));
  const cpu = await runSide(playable, options.time, 'cpu');

  const comparisons = cpu.systems.map((system, i) => compareSystems(system, gpu.systems[i]));
  const rows = comparisons.map(({ unmatched, largest }, i) => {
    const [onCpu, onGpu] = [cpu.systems[i], gpu.systems[i]];
    const differences = quantities.map((quantity) => Number(largest[quantity].toPrecision(2)));
    return [onCpu.name, onCpu.born, onGpu.born, onCpu.alive, onGpu.alive, unmatched, ...differences];
  });
  const heading = [
    'System',
    'Born CPU',
    'Born GPU',
    'Alive CPU',
    'Alive GPU',
    'Unmatched ids',
    ...quantities.map((name) => `Δ ${name}`),
  ];
  const agrees = comparisons.every((comparison) => comparison.agrees);
  console.log(formatTable([heading, ...rows]));
  console.log(`\nCPU: ${cpu.stepMilliseconds.toFixed(3)} ms per step`);
  console.log(`GPU: ${gpu.stepMilliseconds.toFixed(3)} ms per step, on ${adapter}`);
  console.log(agrees ? 'The back ends agree.' : 'The back ends disagree.');
  if (!agrees) process.exitCode = 1;
}

export const compareCommand = new Command('compare')
  .description('play an effect on CPU and GPU and print the largest differences; exits 1 if they disagree')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(timeOption())
  .addOption(seedOption())
  .action(compare);
