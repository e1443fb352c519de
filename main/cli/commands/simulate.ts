import { Command } from 'commander';
import { play, type Played } from '../../../modules/authoring/play/play';
import { usesGpu } from '../../../modules/compiler/forecast/backends';
import { withBackend } from '../../../modules/compiler/forecast/backend-choice';
import type { BackendChoice } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import type { ListedState } from '../../../modules/simulation/compare';
import type { ParticleSnapshot } from '../../../modules/compiler/inspect';
import { printPieces } from '../output';
import { backendOption, numberBetween, seedOption, timeOption } from './options';
import { setOption, variantOption } from './parameter-options';
import { listParticles, loadPlayable, playWithGpu } from './play';
import { signalOption } from './signal-option';
import { formatTable } from './table';

interface Options {
  time: number;
  backend?: BackendChoice;
  seed?: number;
  fps?: number;
  json?: boolean;
}

/** The shortest decimal that names the same 32-bit float: 0.4, where the double would print 0.4000000059604645. */
function floatText(value: number): string {
  if (!Number.isFinite(value)) return 'null';
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return String(value);
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
}

function particleText({ id, ...values }: ParticleSnapshot): string {
  let text = `{"id":${id}`;
  for (const [name, value] of Object.entries(values)) {
    text += `,"${name}":${typeof value === 'number' ? floatText(value) : `[${value.map(floatText).join()}]`}`;
  }
  return `${text}}`;
}

const pieceLength = 2 ** 16;

/** In pieces, since millions of particles do not fit in one string. */
function* jsonText(systems: readonly ListedState[]): Generator<string> {
  let piece = '{"systems":[';
  for (const [index, { particles, ...counts }] of systems.entries()) {
    piece += `${index > 0 ? ',' : ''}\n${JSON.stringify(counts).slice(0, -1)},"particles":[`;
    let separator = '\n';
    for (const particle of particles) {
      piece += separator + particleText(particle);
      separator = ',\n';
      if (piece.length < pieceLength) continue;
      yield piece;
      piece = '';
    }
    piece += ']}';
  }
  yield `${piece}]}\n`;
}

async function simulate(file: string, options: Options): Promise<void> {
  const playable = await loadPlayable(file, options);
  const { time, backend, fps, json } = options;
  const asked = { time, backend, fps, detail: json ? 'particles' : 'counts' } as const;
  // As in a game, systems that the file puts on the GPU run on the CPU where there is none.
  const orOnCpu = (error: unknown): Promise<Played> =>
    error instanceof EffectError && backend !== 'gpu' ? play(playable, asked) : Promise.reject(error);
  const played = await (usesGpu(withBackend(playable.effect, backend))
    ? playWithGpu(playable, asked).catch(orOnCpu)
    : play(playable, asked));
  for (const notice of played.notices) console.error(`${file}: ${notice} It runs on the CPU.`);

  const rows = played.counts.map(({ name, born, alive }) => [name, born, alive]);
  if (json) await printPieces(jsonText(listParticles(played)));
  else console.log(formatTable([['System', 'Born', 'Alive'], ...rows]));
}

export const simulateCommand = new Command('simulate')
  .description('play an effect to a time and print its counts, or every particle')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(timeOption())
  .addOption(backendOption())
  .addOption(seedOption())
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .option('--fps <rate>', 'feeds time in frames of this rate, which changes no result', numberBetween(0.01, 10_000))
  .option('--json', 'prints every particle')
  .action(simulate);
