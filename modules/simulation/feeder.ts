import type { System } from '../prefab/effect';
import type { Host } from '../stack/module';
import type { ModuleName } from '../stack/stack';
import type { World } from '../stack/world';
import type { Assets } from './assets';
import type { EffectMeshes } from './effect-meshes';
import type { Executor, Stream } from './executor';
import { Pose } from './pose';
import type { BoundStack } from './program/bound-stack';
import type { ParameterBlock } from './program/parameter-block';

const memoryLength = 16;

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
  memory = new Float64Array(0);
  effectPose = new Pose();
  readonly table: Stream;
  private tableWords?: Int32Array;
  private readonly memories = new Map<ModuleName, Float64Array<ArrayBuffer>>();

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

  setTable(words: Int32Array): void {
    if (words !== this.tableWords) this.table.write((this.tableWords = words));
  }

  /** Appends to the block. Set the times and the pose first. */
  feed({ modules }: BoundStack, system: System): void {
    for (let i = 0; i < modules.length; i++) {
      const { name, module, fedSlot } = modules[i];
      if (!module.feed) continue;
      if (!this.memories.has(name)) this.memories.set(name, new Float64Array(memoryLength));
      this.memory = this.memories.get(name)!;
      this.block.ints[fedSlot] = this.block.length;
      module.feed(system[name] as Parameters<typeof module.feed>[0], this);
    }
  }

  reset(): void {
    this.memories.clear();
  }
}
