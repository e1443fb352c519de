import { readFileSync, writeFileSync } from 'node:fs';
import { median } from '../workload';
import type { Files } from './files';
import type { Call, Modules } from './player';
import { allocationsOf, profileOf, topAllocations } from './profile';
import type { Side } from './sides';

export interface GameFlags {
  only?: string;
  'dry-run'?: boolean;
  /** Leaves out the release and the peers. */
  alone?: boolean;
  /** Writes a CPU profile of Kunai to this file, and prints the longest self times and what makes garbage. */
  profile?: string;
  /** Writes a frame of Kunai's to this PNG. */
  picture?: string;
  /** Instances, characters or particles, in place of the row's own number. */
  count?: string;
  /** Of the one mix of Unity effects to play. */
  seed?: string;
  /** Presets or Unity prefabs, by name and between commas, in place of the row's own. */
  mix?: string;
  /** A .glb, for the characters that burn. */
  model?: string;
}

/** A figure and its mark. One with no value, as when there was nothing to compare with, is left out. */
export interface Line {
  name: string;
  value?: number;
  least?: number;
  most?: number;
  /** It holds on a software adapter too. */
  isCount?: boolean;
}

export interface Row {
  title: string;
  measure(race: Race): Promise<Line[]>;
}

type Entry<Module extends keyof Modules, Name extends keyof Modules[Module]> = Extract<
  Modules[Module][Name],
  (...args: any) => any
>;

/** Names a function for a contender to call, and carries the type of its result. */
export const callOf = <Module extends keyof Modules, Name extends keyof Modules[Module]>(
  module: Module,
  name: Name,
  options: Parameters<Entry<Module, Name>>[1],
) => [module, name, options] as Call & { result?: Awaited<ReturnType<Entry<Module, Name>>> };

export interface Contender {
  call: Call;
  /** The release and the peers are what `--alone` leaves out. */
  kind?: 'released' | 'peer';
  leavesOutUploads?: boolean;
}

type Batch = Awaited<ReturnType<typeof timeBatch>>;

/** The figures of a contender that is left out. */
const absent = { host: NaN, whole: NaN, draws: NaN, dispatches: NaN, alive: NaN, kilobytes: NaN };

/** What a row measures with. */
export class Race {
  constructor(
    readonly flags: GameFlags,
    readonly files: Files,
    private readonly hasReleased: boolean,
    private readonly open: (isReleased: boolean) => Promise<Side>,
    readonly say: (text: string) => void,
  ) {}

  count = (usual: number) => Number(this.flags.count ?? usual);
  /** As the release had them, so that it can play them too, and so that a load stays the same from year to year. */
  presets = (...usual: string[]) => this.presetsIn('test/released/1/presets', usual);
  todaysPresets = (...usual: string[]) => this.presetsIn('assets/presets', usual);

  private presetsIn(folder: string, usual: string[]) {
    const assets = new URL(this.files.addFolder('assets')).pathname.slice(1);
    return (this.flags.mix?.split(',') ?? usual).map((name) =>
      this.files.addFile(`${assets}/presets/${name}.vfx`, readFileSync(`${folder}/${name}.vfx`)),
    );
  }

  private takesPart(kind: Contender['kind']) {
    return !kind || (!this.flags.alone && (kind === 'peer' || this.hasReleased));
  }

  /**
   * Plays loads side by side. They take turns, so that a busy spell of the machine falls on them all, and a figure is
   * the median over rounds of the mean frame. Only the first is profiled and has its garbage counted.
   */
  async play(contenders: Contender[], { warmUp = 240, rounds = 9, frames = 30 } = {}) {
    const runs = [];
    try {
      for (const contender of contenders.filter(({ kind }) => this.takesPart(kind))) {
        const side = await this.open(contender.kind === 'released');
        runs.push({ contender, side, batches: [] as Batch[] });
        await side.call('start', contender);
        await side.call('play', warmUp);
      }
      for (let round = 0; round < rounds; round++)
        for (const { side, batches } of runs) batches.push(await timeBatch(side, frames));
      const results = contenders.map(() => absent);
      for (const { contender, side, batches } of runs) {
        const place = contenders.indexOf(contender);
        const middle = (name: keyof Batch) => median(batches.map((batch) => batch[name]));
        const [host, whole, draws, dispatches, alive] = (
          ['host', 'whole', 'draws', 'dispatches', 'alive'] as const
        ).map(middle);
        const kilobytes = place === 0 ? await this.examine(side, frames, rounds) : NaN;
        results[place] = { host, whole, draws, dispatches, alive, kilobytes };
      }
      return results;
    } finally {
      for (const { side } of runs) await side.close();
    }
  }

  /** Gives the kilobytes of garbage in a frame, and does what the flags ask. */
  private async examine(side: Side, frames: number, rounds: number) {
    const { profile, picture } = this.flags;
    const { shares, bytes } = await allocationsOf(side, () => side.call('play', 2 * frames));
    if (profile) {
      const { table } = await profileOf(side, profile, () => side.call('play', rounds * frames), rounds * frames);
      this.say(`${table}\n\n${await topAllocations(shares, 2 * frames)}\n`);
    }
    if (picture) writeFileSync(picture, await side.call('picture'), 'base64');
    return bytes / 1000 / (2 * frames);
  }

  /** Runs a trial in a fresh contender. */
  async trial<Result>(call: Call & { result?: Result }): Promise<Result> {
    const side = await this.open(false);
    const run = () => side.call('run', call) as Promise<Result>;
    try {
      if (!this.flags.profile) return await run();
      const { result, table } = await profileOf(side, this.flags.profile, run);
      this.say(`${table}\n`);
      return result;
    } finally {
      await side.close();
    }
  }

  async releasedTrial<Result>(call: Call & { result?: Result }): Promise<Result | undefined> {
    if (!this.takesPart('released')) return undefined;
    const side = await this.open(true);
    return side.call('run', call).finally(side.close) as Promise<Result>;
  }
}

async function timeBatch(side: Side, frames: number) {
  const before = await side.threadMilliseconds?.();
  const batch = await side.call('play', frames);
  // The thread's time has the benchmark's own messages in it, and the wall's has the machine's other work.
  const thread = before === undefined ? Infinity : ((await side.threadMilliseconds!()) - before) / frames;
  return { ...batch, host: Math.min(batch.host, thread), alive: await side.call('alive') };
}
