/** One contender, in a page or a process of its own, so that none shares compiled code or a heap with another. */
import { counts, countWebAssembly, isLeftOut, resetCounts } from './counters';
import { type Load, type Platform, Stage } from './stage';

type Entries = Record<string, (stage: Stage, options: any) => Promise<unknown>>;

const modules = {
  babylonPeer: () => import('./babylon-peer'),
  characters: () => import('./characters'),
  crowds: () => import('./crowds'),
  driven: () => import('./driven'),
  quarksPeer: () => import('./quarks-peer'),
  scenery: () => import('./scenery'),
  threeCrowd: () => import('./three-crowd'),
  trials: () => import('./trials'),
};

export type Modules = { [Name in keyof typeof modules]: Awaited<ReturnType<(typeof modules)[Name]>> };

/** A function of one of those modules, and its options. */
export type Call = [module: keyof Modules, name: string, options: object];

export function createPlayer(platform: Platform) {
  countWebAssembly();
  const stage = new Stage(platform);
  const run = async ([module, name, options]: Call) => ((await modules[module]()) as Entries)[name](stage, options);
  let load: Load;

  /** Gives means for a frame. As in a game, the host can be two frames ahead of the GPU. */
  async function play(frames: number) {
    resetCounts();
    let host = 0;
    const drawn = [];
    const start = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      const before = performance.now();
      load.frame();
      host += performance.now() - before;
      drawn.push(platform.whenDrawn());
      await drawn[frame - 2];
      await platform.nextTask();
    }
    await drawn.at(-1);
    const whole = (performance.now() - start) / frames;
    return { host: host / frames, whole, draws: counts.draws / frames, dispatches: counts.dispatches / frames };
  }

  return {
    run,
    play,
    alive: () => load.alive(),
    async start({ call, leavesOutUploads = false }: { call: Call; leavesOutUploads?: boolean }) {
      load = (await run(call)) as Load;
      Object.assign(isLeftOut, { draws: true, uploads: leavesOutUploads });
    },
    picture() {
      Object.assign(isLeftOut, { draws: false, uploads: false });
      load.frame();
      return platform.picture();
    },
  };
}

export type Player = ReturnType<typeof createPlayer>;
