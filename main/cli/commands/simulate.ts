import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { allSystems, type Backend } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import type { SystemState } from '../../../modules/simulation/system-simulation';
import { withDevice } from '../node-gpu';
import { backendOption, numberBetween, seedOption, timeOption } from './options';
import { loadPlayable, playTo, startSimulation } from './play';
import { formatTable } from './table';

interface Options {
  time: number;
  backend?: Backend;
  seed?: number;
  fps?: number;
  json?: boolean;
}

/** The shortest decimal that names the same 32-bit float: 0.4, where the double would print 0.4000000059604645. */
function shortFloat(name: string, value: unknown): unknown {
  if (typeof value !== 'number' || name === 'id') return value;
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

/** In pieces, since millions of particles do not fit in one string. */
function* jsonText(systems: readonly SystemState[]): Generator<string> {
  const batch = 1000;
  yield '{"systems":[';
  for (const [index, { particles, ...counts }] of systems.entries()) {
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(counts).slice(0, -1)},"particles":[`;
    for (let first = 0; first < particles.length; first += batch) {
      const lines = particles
        .slice(first, first + batch)
        .map((particle) => `\n${JSON.stringify(particle, shortFloat)}`);
      yield (first > 0 ? ',' : '') + lines.join(',');
    }
    yield ']}';
  }
  yield ']}\n';
}

async function simulate(file: string, options: Options): Promise<void> {
  const playable = await loadPlayable(file, options);
  const run = async (device?: GPUDevice): Promise<SystemState[]> => {
    const simulation = startSimulation(playable, options.backend, device);
    await playTo(simulation, options.time, device, options.fps);
    return simulation.read(options.json ? 'particles' : 'counts');
  };
  // As in a game, systems that the file puts on the GPU run on the CPU where there is none.
  const orOnCpu = (error: unknown): Promise<SystemState[]> =>
    error instanceof EffectError && !options.backend ? run() : Promise.reject(error);
  const usesGpu = allSystems(playable.effect).some(({ system }) => (options.backend ?? system.backend) === 'gpu');
  const systems = await (usesGpu ? withDevice(run).catch(orOnCpu) : run());

  if (options.json) await pipeline(Readable.from(jsonText(systems)), process.stdout, { end: false });
  else
    console.log(
      formatTable([['System', 'Born', 'Alive'], ...systems.map(({ name, born, alive }) => [name, born, alive])]),
    );
}

export const simulateCommand = new Command('simulate')
  .description('play an effect to a time and print its counts, or every particle')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(timeOption())
  .addOption(backendOption())
  .addOption(seedOption())
  .option('--fps <rate>', 'feeds time in frames of this rate, which changes no result', numberBetween(0.01, 10_000))
  .option('--json', 'prints every particle')
  .action(simulate);
