/** Runs the `feed` of each module. */
import type { Assets } from '../assets/assets';
import { unmoved } from '../base/pose';
import type { BoundStack } from '../compiler/bound-stack';
import type { System } from '../format/effect';
import type { FeedContext, Module } from '../stack/module';
import { stackEntries } from '../stack/stack';
import type { World, WorldMoves } from '../stack/world';
import type { EffectMeshes } from './effect-meshes';
import { worldOrigin } from './emitter-poses';
import type { Executor } from './executor';
import { parameters } from './parameters';
import { ShapeTable } from './shape-table';
import type { StepInputs } from './step-inputs';

const memoryLength = 16;

export interface Feed {
  readonly module: Module;
  readonly settings: Parameters<NonNullable<Module['feed']>>[0];
  readonly hostInputsSlot: number;
  /** Among all the modules that feed, so that what it keeps outlasts a change of structure. */
  readonly place: number;
  /** Its own colliders and the game's list, if it meets any. */
  readonly colliders: readonly unknown[] | undefined;
  readonly gameList: 'colliders' | 'triggers' | undefined;
}

const feeding = stackEntries.flatMap(([name, { feed }]) => (feed ? name : []));

export function feedsOf({ modules }: BoundStack, system: System): Feed[] {
  const feeds: Feed[] = [];
  for (const { name, module, hostInputsSlot } of modules) {
    if (!module.feed) continue;
    const settings = system[name] as Feed['settings'];
    const colliders = module.meets && (settings.colliders as readonly unknown[]);
    if (module.needsFeed?.(settings) ?? true) {
      const [place, gameList] = [feeding.indexOf(name), module.meets?.(settings)];
      feeds.push({ module, settings, hostInputsSlot, place, colliders, gameList });
    }
  }
  return feeds;
}

/** What lies outside an effect, shared by its systems. */
export interface Surroundings {
  world: World;
  /** Only during a step. */
  moves: WorldMoves | undefined;
  readonly assets: Assets | undefined;
  readonly meshes: EffectMeshes;
}

/** What a `feed` needs of its system. */
interface Fed {
  readonly plan: {
    readonly feeds: readonly Feed[];
    readonly space: FeedContext['space'];
    readonly stepSeconds: number;
    readonly executor: Executor;
    has(variant: 'meetsMovers'): boolean;
  };
  readonly scheduler: { readonly time: number; readonly phase: number; readonly stepSeconds: number };
  readonly poses: { readonly origin: FeedContext['origin'] };
  readonly surroundings: Surroundings;
}

/** Shared by all systems, and set for each in turn. */
class Context implements FeedContext {
  system!: Fed;
  inputs!: HostInputs;
  seconds = 0;
  time = 0;
  loopPhase = 0;
  scale = 1;
  hasParticles = false;
  hasBirths = false;
  effectPose = unmoved;
  previousEffectPose = unmoved;
  origin = worldOrigin;
  place = 0;

  get memory(): number[] {
    return (this.inputs.memories[this.place] ??= Array<number>(memoryLength).fill(0));
  }
  get previousSettings(): Feed['settings'] | undefined {
    return this.inputs.steppedSettings[this.place];
  }
  get stepSeconds(): number {
    return this.system.plan.stepSeconds;
  }
  get space(): FeedContext['space'] {
    return this.system.plan.space;
  }
  get meetsMovers(): boolean {
    return this.system.plan.has('meetsMovers');
  }
  get world(): World {
    return this.system.surroundings.world;
  }
  get moves(): WorldMoves | undefined {
    return movesIn(this.system.surroundings);
  }
  get assets(): Assets | undefined {
    return this.system.surroundings.assets;
  }
  get meshes(): EffectMeshes {
    return this.system.surroundings.meshes;
  }

  write(value: number): void {
    const at = parameters.append(1);
    parameters.floats[at] = value;
  }

  writeAll(values: Float32Array | Float64Array, count = values.length): void {
    const at = parameters.append(count);
    const { floats } = parameters;
    for (let i = 0; i < count; i++) floats[at + i] = values[i];
  }

  setTable(words: Int32Array): void {
    (this.inputs.table ??= new ShapeTable(this.system.plan.executor)).set(words);
  }
}

const context = new Context();

const movesIn = ({ moves, world }: Surroundings): WorldMoves | undefined => (moves?.of === world ? moves : undefined);

/** Who will read what is fed. */
export type Readers = 'none' | 'living' | 'newborn';

/** What one system's modules keep from step to step. */
export class HostInputs {
  table: ShapeTable | undefined = undefined;
  readonly memories: (number[] | undefined)[] = [];
  readonly steppedSettings: (Feed['settings'] | undefined)[] = [];

  constructor(private readonly system: Fed) {}

  /** Whether a collider of any module may move in the coming step. */
  collidersMove(effectMoves: boolean): boolean {
    const { plan, surroundings } = this.system;
    for (let i = 0; i < plan.feeds.length; i++) {
      const { colliders: own, gameList, place } = plan.feeds[i];
      if (own?.length && (effectMoves || own !== (this.steppedSettings[place]?.colliders ?? own))) return true;
      if (gameList && movesIn(surroundings)?.[gameList].some(Boolean)) return true;
    }
    return false;
  }

  /** Appends to the parameters, for so many steps. */
  feed(steps: number, from: StepInputs, to: StepInputs, readers: Readers): void {
    const { system } = this;
    const { plan, scheduler } = system;
    context.system = system;
    context.inputs = this;
    context.seconds = steps * scheduler.stepSeconds;
    context.time = scheduler.time;
    context.loopPhase = scheduler.phase;
    context.scale = Math.fround(to.scale);
    context.hasParticles = readers !== 'none';
    context.hasBirths = readers === 'newborn';
    context.effectPose = to.effect;
    context.previousEffectPose = from.place === to.place ? to.effect : from.effect;
    context.origin = system.poses.origin;
    for (let i = 0; i < plan.feeds.length; i++) {
      const { module, settings, hostInputsSlot, place } = plan.feeds[i];
      context.place = place;
      parameters.ints[hostInputsSlot] = parameters.length;
      module.feed!(settings, context);
      if (context.seconds > 0) this.steppedSettings[place] = settings;
    }
  }

  reset(): void {
    const { memories, steppedSettings } = this;
    for (let i = 0; i < steppedSettings.length; i++) steppedSettings[i] = undefined;
    for (let i = 0; i < memories.length; i++) memories[i]?.fill(0);
  }
}
