import { Command } from 'commander';
import { play } from '../../../modules/authoring/play/play';
import { compareSystems, quantities } from '../../../modules/simulation/compare';
import { seedOption, timeOption } from './options';
import { setOption, variantOption } from './parameter-options';
import { listParticles, loadPlayable, playWithGpu } from './play';
import { signalOption } from './signal-option';
import { formatTable } from './table';

async function compare(file: string, options: { time: number; seed?: number }): Promise<void> {
  const playable = await loadPlayable(file, options);
  const timed = { time: options.time, detail: 'particles', warmUp: true } as const;
  const gpu = await playWithGpu(playable, { ...timed, backend: 'gpu' });
  const cpu = await play(playable, { ...timed, backend: 'cpu' });

  const gpuSystems = listParticles(gpu);
  const comparisons = listParticles(cpu).map((system, i) => compareSystems(system, gpuSystems[i]));
  const rows = comparisons.map(({ unmatched, largest }, i) => {
    const [onCpu, onGpu] = [cpu.counts[i], gpu.counts[i]];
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
  console.log(`GPU: ${gpu.stepMilliseconds.toFixed(3)} ms per step, on ${gpu.adapter}`);
  console.log(agrees ? 'The back ends agree.' : 'The back ends disagree.');
  if (!agrees) process.exitCode = 1;
}

export const compareCommand = new Command('compare')
  .description('play an effect on CPU and GPU and print the largest differences; exits 1 if they disagree')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(timeOption())
  .addOption(seedOption())
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .action(compare);
