/** Decides where each system of an effect runs, what seeds it, and what it is linked to. */
import { hashText } from '../../shaders/language/hash';
import { memoized } from '../base/memoized';
import { allSystems, type Backend, type Effect, type PlacedSystem } from '../format/effect';
import { linkedGroups, type Links, linksOf, parentsFirst } from '../format/links';
import { CpuExecutor } from './cpu/cpu-executor';
import type { Executor } from './executor';
import { gpuBackEnd } from './gpu-back-end';
import type { Blueprint } from '../compiler/blueprint';

export interface PlacementOptions {
  /** Overrides the back end of every system. */
  readonly backend?: Backend;
  /** Without one, GPU systems run on the CPU. */
  readonly device?: GPUDevice;
}

export interface Placement {
  readonly placed: PlacedSystem;
  readonly blueprint: Blueprint;
  readonly customSpace: PlacedSystem | undefined;
  /** For each entry of Sub Emitters, an index among the placements. */
  readonly children: Links['subEmitters'];
  /** Lower ones step first. */
  readonly turn: number;
  /** Equal for systems that Sub Emitters link, directly or not. */
  readonly linkedSet: number;
  readonly backend: Backend;
  readonly executor: Executor;
  /** Seeds every random value of the system. */
  readonly key: number;
  readonly stepSeconds: number;
  /** Why a GPU system runs on the CPU. */
  readonly notice?: string;
}

/** What the seed and the step play no part in, and the text that makes the key. */
type Seat = Omit<Placement, 'key' | 'stepSeconds'> & { readonly keyText: string };

function seatSystems(effect: Effect, { backend, device }: PlacementOptions): Seat[] {
  const all = allSystems(effect);
  const links = linksOf(all);
  const order = parentsFirst(all, links);
  const groups = linkedGroups(links);
  const subEmitters = new Set(links.flatMap((link) => link.subEmitters));
  const blueprints = all.map(({ system }, index): Blueprint => ({
    system,
    linked: links[index].subEmitters.map((child) => (child === undefined ? undefined : all[child].system)),
    isSubEmitter: subEmitters.has(index),
    wideOverrides: false,
    meetsMovers: false,
    isRetimed: false,
  }));
  const wantsGpu = groups.map((group) => group.some((member) => (backend ?? all[member].system.backend) === 'gpu'));
  const obstacles = blueprints.map((blueprint, index) => {
    if (!wantsGpu[index]) return undefined;
    return device ? gpuBackEnd().obstacleOn(device, blueprint) : 'WebGPU is not available';
  });

  // Keys follow names, so adding or moving a system reshuffles no other.
  const namesakes = new Map<string, number>();
  return all.map((placed, index) => {
    const { name } = placed.system;
    const earlier = namesakes.get(name) ?? 0;
    namesakes.set(name, earlier + 1);
    const obstacle = groups[index].map((member) => obstacles[member]).find(Boolean);
    const onGpu = wantsGpu[index] && !obstacle;
    const { customSpace, subEmitters: children } = links[index];
    return {
      placed,
      blueprint: blueprints[index],
      customSpace: customSpace === undefined ? undefined : all[customSpace],
      children,
      turn: order.indexOf(index),
      linkedSet: Math.min(...groups[index]),
      keyText: `${earlier}/${name}`,
      backend: onGpu ? 'gpu' : 'cpu',
      executor: onGpu ? gpuBackEnd().GpuExecutor.on(device!) : CpuExecutor.shared(),
      notice: obstacle && `"${name}" cannot run on the GPU: ${obstacle}.`,
    };
  });
}

/** Spawns of one prefab differ only in their seeds. */
const lastSeating = memoized<Effect['systems'], PlacementOptions & { seats?: Seat[] }>(() => ({}));

export function placeSystems(effect: Effect, { backend, device }: PlacementOptions): Placement[] {
  const last = lastSeating(effect.systems);
  if (!last.seats || last.backend !== backend || last.device !== device)
    Object.assign(last, { backend, device, seats: seatSystems(effect, { backend, device }) });
  return last.seats!.map((seat) => ({ key: hashText(seat.keyText, effect.seed), stepSeconds: effect.step, ...seat }));
}
