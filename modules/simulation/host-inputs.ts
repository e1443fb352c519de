import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import type { FeedContext, Module } from '../stack/module';
import { slot } from '../stack/slots';
import { stackEntries } from '../stack/stack';
import type { World, WorldMoves } from '../stack/world';
import type { Assets } from '../assets/assets';
import type { EffectMeshes } from './effect-meshes';
import { worldOrigin } from './emitter-poses';
import type { Executor, Stream } from './executor';
import { Pose } from '../base/pose';
import type { BoundStack } from '../compiler/bound-stack';
import type { ParameterBlock } from '../compiler/parameter-block';

const memoryLength = 16;

interface Feed {
  readonly module: Module;
  readonly settings: Parameters<NonNullable<Module['feed']>>[0];
  readonly hostInputsSlot: number;
  readonly place: number;
}

const feeding = stackEntries.flatMap(([name, { feed }]) => (feed ? name : []));

/** Instances share the list. */
const feedsOf = memoized(({ modules }: BoundStack) =>
  memoized((system: System) =>
    modules.flatMap(({ name, module, hostInputsSlot }): Feed | [] =>
      module.feed
        ? { module, hostInputsSlot, settings: system[name] as Feed['settings'], place: feeding.indexOf(name) }
        : [],
    ),
  ),
);

/** What lies outside an effect, shared by its systems. */
export interface Surroundings {
  world: World;
  /** Only during a step. */
  moves?: WorldMoves;
  readonly assets: Assets | undefined;
  readonly meshes: EffectMeshes;
}

/** Runs the `feed` of each module, and is the `FeedContext` that they see. */
export class HostInputs implements FeedContext {
  seconds = 0;
  time = 0;
  loopPhase = 0;
  memory: number[] = [];
  stepSeconds = 0;
  effectPose = new Pose();
  previousEffectPose = this.effectPose;
  previousSettings: Feed['settings'] | undefined;
  origin = worldOrigin;
  meetsMovers = false;
  space: FeedContext['space'] = 'local';
  readonly table: Stream;
  private feeds: readonly Feed[] = [];
  private tableWords?: Int32Array;
  /** By the module's place among all that feed, so that they outlast a change of structure. */
  private readonly memories: (number[] | undefined)[] = [];
  private readonly steppedSettings: (Feed['settings'] | undefined)[] = [];

  constructor(
    private readonly block: ParameterBlock,
    executor: Executor,
    private readonly surroundings: Surroundings,
  ) {
    this.table = executor.createStream('records', 1);
  }

  get world(): World {
    return this.surroundings.world;
  }

  get scale(): number {
    return this.block.floats[slot.scale];
  }

  get moves(): WorldMoves | undefined {
    const { moves, world } = this.surroundings;
    return moves?.of === world ? moves : undefined;
  }

  get assets(): Assets | undefined {
    return this.surroundings.assets;
  }

  get meshes(): EffectMeshes {
    return this.surroundings.meshes;
  }

  write(value: number): void {
    const at = this.block.append(1);
    this.block.floats[at] = value;
  }

  writeAll(values: Float32Array | Float64Array, count = values.length): void {
    const at = this.block.append(count);
    for (let i = 0; i < count; i++) this.block.floats[at + i] = values[i];
  }

  setTable(words: Int32Array): void {
    if (words !== this.tableWords) this.table.write((this.tableWords = words));
  }

  configure(stack: BoundStack, system: System): void {
    this.feeds = feedsOf(stack)(system);
    this.space = system.main.simulationSpace;
  }

  /** Whether a collider of any module may move in the coming step. */
  collidersMove(effectMoves: boolean): boolean {
    for (let i = 0; i < this.feeds.length; i++) {
      const { module, settings, place } = this.feeds[i];
      if (!module.meets) continue;
      const own = settings.colliders as readonly unknown[];
      if (own.length > 0 && (effectMoves || own !== (this.steppedSettings[place]?.colliders ?? own))) return true;
      const list = module.meets(settings);
      if (list && this.moves?.[list].some(Boolean)) return true;
    }
    return false;
  }

  /** Appends to the block. Set the times and the pose first. */
  feed(): void {
    const { feeds, memories, block } = this;
    for (let i = 0; i < feeds.length; i++) {
      const { module, settings, hostInputsSlot, place } = feeds[i];
      this.memory = memories[place] ??= Array<number>(memoryLength).fill(0);
      block.ints[hostInputsSlot] = block.length;
      this.previousSettings = this.steppedSettings[place];
      if (this.seconds > 0) this.steppedSettings[place] = settings;
      module.feed!(settings, this);
    }
  }

  reset(): void {
    this.steppedSettings.length = 0;
    this.memories.forEach((memory) => memory?.fill(0));
  }
}
