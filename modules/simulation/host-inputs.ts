/** Runs the `feed` of each module. */
import { lazy } from '../base/lazy';
import { unmoved } from '../base/pose';
import type { FeedContext } from '../stack/module';
import type { Collider } from '../stack/world';
import { parameters } from './parameters';
import { type Feed, memoryRange } from './plan/feeds';
import { systemRows } from './rows';
import { clock, clockOf, phaseOf } from './scheduler';
import type { StepInputs } from './step-inputs';
import type { Surroundings, SystemState } from './system-state';

export const sharedTableCode = lazy(() => import('./shape-table'));

const movesIn = ({ moves, world }: Surroundings): FeedContext['moves'] => (moves?.of === world ? moves : undefined);

function steppedLike({ steppedFeeds, plan }: SystemState, feed: Feed): Feed | undefined {
  return steppedFeeds === plan.feeds ? feed : steppedFeeds?.find(({ run }) => run === feed.run);
}

/** Shared by all systems, and set for each in turn. */
class Context implements FeedContext {
  system!: SystemState;
  feed!: Feed;
  seconds = 0;
  scale = 1;
  hasParticles = false;
  hasBirths = false;
  effectPose = unmoved;
  previousEffectPose = unmoved;

  get time(): number {
    return clockOf(this.system, clock.time);
  }
  get loopPhase(): number {
    return phaseOf(this.system);
  }
  get emitterPose(): FeedContext['emitterPose'] {
    return this.system.plan.poseInEffect;
  }
  get origin(): FeedContext['origin'] {
    return this.system.origin;
  }
  get previousSettings(): Feed['settings'] | undefined {
    return steppedLike(this.system, this.feed)?.settings;
  }
  get stepSeconds(): number {
    return this.system.plan.stepSeconds;
  }
  get space(): FeedContext['space'] {
    return this.system.plan.space;
  }
  get meetsMovers(): boolean {
    return this.system.plan.compiled.blueprint.meetsMovers;
  }
  get parameters(): FeedContext['parameters'] {
    return this.system.timeline.parameters;
  }
  get meetsGround(): boolean {
    return this.system.plan.has('meetsGround');
  }
  get world(): FeedContext['world'] {
    return this.system.surroundings.world;
  }
  get moves(): FeedContext['moves'] {
    return movesIn(this.system.surroundings);
  }
  get assets(): FeedContext['assets'] {
    return this.system.surroundings.assets;
  }
  get gameSurface(): FeedContext['gameSurface'] {
    return this.system.surroundings.gameSurfaces?.get(this.system.system.name);
  }
  get meshes(): FeedContext['meshes'] {
    return this.system.surroundings.meshes;
  }

  recall(index: number): number {
    return systemRows.numbers[this.system.row + this.feed.memory + index];
  }

  remember(index: number, value: number): void {
    systemRows.numbers[this.system.row + this.feed.memory + index] = value;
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
    (this.system.table ??= new sharedTableCode.code.ShapeTable(this.system.executor)).set(words);
  }
}

const context = new Context();

/** Who will read what is fed. */
export type Readers = 'none' | 'living' | 'newborn';

/** Appends to the parameters, for so many steps. */
export function feed(system: SystemState, steps: number, from: StepInputs, to: StepInputs, readers: Readers): void {
  const { feeds } = system.plan;
  context.system = system;
  context.seconds = steps * clockOf(system, clock.stepSeconds);
  context.scale = Math.fround(to.scale);
  context.hasParticles = readers !== 'none';
  context.hasBirths = readers === 'newborn';
  context.effectPose = to.effect;
  context.previousEffectPose = from.place === to.place ? to.effect : from.effect;
  for (let i = 0; i < feeds.length; i++) {
    const { run, settings, hostInputsSlot } = (context.feed = feeds[i]);
    parameters.ints[hostInputsSlot] = parameters.length;
    run(settings, context);
  }
  if (context.seconds > 0 && system.steppedFeeds !== feeds) system.steppedFeeds = feeds;
}

const sitsAtPoint = (collider: unknown): boolean => !!(collider as Collider).point;

/** Whether a collider of any module may move in the coming step. */
export function collidersMove(system: SystemState, effectMoves: boolean): boolean {
  const { feeds } = system.plan;
  for (let i = 0; i < feeds.length; i++) {
    const { colliders: own, gameList } = feeds[i];
    if (own?.length && (effectMoves || own !== (steppedLike(system, feeds[i])?.colliders ?? own))) return true;
    if (system.timeline.parameters && own?.some(sitsAtPoint)) return true;
    if (gameList && movesIn(system.surroundings)?.[gameList].some(Boolean)) return true;
  }
  return false;
}

export function resetFeeds(system: SystemState): void {
  system.steppedFeeds = undefined;
  for (let at = memoryRange.start; at < memoryRange.end; at++) systemRows.numbers[system.row + at] = 0;
}
