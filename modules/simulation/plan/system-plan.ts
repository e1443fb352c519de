import { memoized } from '../../base/memoized';
import { Pose, unmoved } from '../../base/pose';
import type { Blueprint } from '../../compiler/blueprint';
import { CompiledSystem, type Settings } from '../../compiler/compiled-system';
import type { Program } from '../../compiler/program';
import { isSwitchedOn, type PlacedSystem, type System, type Transform } from '../../format/effect';
import type { Executor, Stream } from '../executor';
import { type Feed, feedsOf } from './feeds';
import type { Placement } from './placement';
import { type Schedule, scheduleOf } from './schedule';

/** What an instance may come to need, and pays for only from then on. */
export type Variant = keyof Pick<Blueprint, 'wideOverrides' | 'meetsMovers' | 'meetsGround'>;

/** Stands in for the table of a shape that has none. */
const noTable = memoized((executor: Executor): readonly Stream[] => [executor.createStream('records', 1)]);

const poseOf = memoized((transform: Transform) => Pose.of(transform));

/** Within the effect. It is `earlier` itself if that is the same. */
function poseInEffect({ system, ancestors }: PlacedSystem, earlier: Pose | undefined): Pose {
  const own = poseOf(system.transform);
  const pose = ancestors.reduceRight((inner, { transform }) => inner.applyParent(poseOf(transform)), scratch.copy(own));
  if (earlier?.equals(pose)) return earlier;
  const kept = new Pose().copy(pose);
  kept.onlyShifts = !pose.skew && pose.values.every((value, i) => i < 3 || value === unmoved.values[i]);
  return kept;
}
const scratch = new Pose();

/** A quick test for an edit of values. */
function runsSameJobs(a: SystemPlan, b: SystemPlan): boolean {
  return (
    a.program === b.program &&
    a.executor === b.executor &&
    a.placement.mostItems === b.placement.mostItems &&
    a.system.renderer === b.system.renderer &&
    a.system.trails.maxPoints === b.system.trails.maxPoints
  );
}

/**
 * All about one system that is the same for every instance, laid out for its steps to read. `writeInPlace` changes one
 * that is an instance's own, and must renew whatever goes by the numbers in its fields.
 */
export class SystemPlan {
  system: System;
  readonly program: Program;
  settings: Settings;
  readonly executor: Executor;
  /** It and all above it are switched on. */
  readonly active: boolean;
  readonly isSubEmitter: boolean;
  readonly maxParticles: number;
  readonly space: System['main']['simulationSpace'];
  readonly scalingMode: System['main']['scalingMode'];
  schedule: Schedule;
  readonly stepsPerSecond: number;
  readonly prewarms: boolean;
  /** The lookups of a birth job whose shape has no table. */
  readonly noTable: readonly Stream[];
  /** The game hears when it has stopped. */
  readonly callsBack: boolean;
  feeds: readonly Feed[];
  /** It has colliders to meet, and kernels that take them to stand still. */
  readonly awaitsMovers: boolean;
  readonly hitsWorld: boolean;
  /** Of the parameters, before the runs and what modules feed. */
  readonly fixedWords: number;
  /** These are never changed. `spaceInEffect` is that of the system that its custom space rides on. */
  readonly ownPose: Pose;
  readonly poseInEffect: Pose;
  readonly spaceInEffect: Pose | undefined;
  /** Its kernels have been built. */
  isReady = false;
  /** For particles that have known no other settings. Tuning replaces it. */
  tuned: Settings;
  readonly variants: Partial<Record<Variant, SystemPlan>> = {};

  constructor(
    readonly compiled: CompiledSystem,
    public placed: PlacedSystem,
    readonly placement: Placement,
    private readonly customSpace: PlacedSystem | undefined,
    readonly stepSeconds: number,
    earlier?: SystemPlan,
  ) {
    const { blueprint, program, settings } = compiled;
    const { system } = blueprint;
    this.system = system;
    this.program = program;
    this.settings = this.tuned = settings;
    this.executor = placement.executor;
    this.active = isSwitchedOn(placed);
    this.isSubEmitter = blueprint.isSubEmitter;
    this.maxParticles = system.main.maxParticles;
    this.space = system.main.simulationSpace;
    this.scalingMode = system.main.scalingMode;
    this.schedule = scheduleOf(system);
    this.stepsPerSecond = 1 / stepSeconds;
    this.prewarms = system.main.prewarm && system.main.loop && this.active && !this.isSubEmitter;
    this.noTable = noTable(this.executor);
    this.callsBack = system.main.stopAction === 'callback';
    this.feeds = feedsOf(program.stack, system);
    this.awaitsMovers = !blueprint.meetsMovers && this.feeds.some(({ colliders }) => colliders);
    this.hitsWorld = this.feeds.some(({ gameList }) => gameList === 'colliders');
    this.fixedWords = program.stack.fixedWords;
    const staysPut = earlier?.system.transform === system.transform && earlier.placed.ancestors === placed.ancestors;
    this.ownPose = staysPut ? earlier.ownPose : poseOf(system.transform);
    this.poseInEffect = staysPut ? earlier.poseInEffect : poseInEffect(placed, earlier?.poseInEffect);
    this.spaceInEffect = customSpace && poseInEffect(customSpace, earlier?.spaceInEffect);
    this.isReady = !!earlier?.isReady && runsSameJobs(this, earlier);
  }

  has(variant: Variant): boolean {
    return !!this.compiled.blueprint[variant];
  }

  /** `earlier` is one that the result may be much like. */
  with(variant: Variant, earlier?: SystemPlan): SystemPlan {
    if (this.has(variant)) return this;
    const { compiled, placed, placement, customSpace, stepSeconds } = this;
    return (this.variants[variant] ??= new SystemPlan(
      new CompiledSystem({ ...compiled.blueprint, [variant]: true }, earlier?.compiled),
      placed,
      placement,
      customSpace,
      stepSeconds,
      this,
    ));
  }

  /** With the variants that another has come to need. */
  like(other: SystemPlan): SystemPlan {
    const wide = other.has('wideOverrides') ? this.with('wideOverrides', other) : this;
    const swept = other.has('meetsMovers') ? wide.with('meetsMovers', other) : wide;
    return other.has('meetsGround') ? swept.with('meetsGround', other) : swept;
  }
}
