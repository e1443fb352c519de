import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import type { Host, Module } from '../stack/module';
import { stackEntries } from '../stack/stack';
import type { World } from '../stack/world';
import type { Assets } from '../assets/assets';
import type { EffectMeshes } from './effect-meshes';
import type { Executor, Stream } from './executor';
import { Pose } from '../base/pose';
import type { BoundStack } from '../compiler/bound-stack';
import type { ParameterBlock } from '../compiler/parameter-block';

const memoryLength = 16;

interface Feed {
  readonly module: Module;
  readonly settings: Parameters<NonNullable<Module['feed']>>[0];
  readonly fedSlot: number;
  readonly place: number;
}

const feeding = stackEntries.flatMap(([name, { feed }]) => (feed ? name : []));

/** Instances share the list. */
const feedsOf = memoized(({ modules }: BoundStack) =>
  memoized((system: System) =>
    modules.flatMap(({ name, module, fedSlot }): Feed | [] =>
      module.feed ? { module, fedSlot, settings: system[name] as Feed['settings'], place: feeding.indexOf(name) } : [],
    ),
  ),
);

/** What lies outside an effect, shared by its systems. */
export interface Surroundings {
  world: World;
  readonly assets: Assets | undefined;
  readonly meshes: EffectMeshes;
}

/** Runs the `feed` of each module, and is the `Host` that they see. */
export class Feeder implements Host {
  seconds = 0;
  time = 0;
  loopPhase = 0;
  memory: number[] = [];
  effectPose = new Pose();
  readonly table: Stream;
  private feeds: readonly Feed[] = [];
  private tableWords?: Int32Array;
  /** By the module's place among all that feed, so that they outlast a change of structure. */
  private readonly memories: (number[] | undefined)[] = [];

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

  writeAll(values: Float32Array): void {
    const at = this.block.append(values.length);
    for (let i = 0; i < values.length; i++) this.block.floats[at + i] = values[i];
  }

  setTable(words: Int32Array): void {
    if (words !== this.tableWords) this.table.write((this.tableWords = words));
  }

  configure(stack: BoundStack, system: System): void {
    this.feeds = feedsOf(stack)(system);
  }

  /** Appends to the block. Set the times and the pose first. */
  feed(): void {
    const { feeds, memories, block } = this;
    for (let i = 0; i < feeds.length; i++) {
      const { module, settings, fedSlot, place } = feeds[i];
      this.memory = memories[place] ??= Array<number>(memoryLength).fill(0);
      block.ints[fedSlot] = block.length;
      module.feed!(settings, this);
    }
  }

  reset(): void {
    this.memories.forEach((memory) => memory?.fill(0));
  }
}
