import type { Assets, GameSurface } from '../assets/assets';
import type { Effect } from '../format/effect';
import { emptyWorld, type World } from '../stack/world';
import { shown } from './adjustments';
import { EffectMeshes } from './effect-meshes';
import type { ParameterOptions } from './effect-parameters/live-parameters';
import { forgetPoses } from './emitter-poses';
import { mirrorWorld } from './handedness';
import { hasParameters, parameterCode } from './parameter-code';
import { pathCode } from './moving-world';
import type { EffectPlan } from './plan/effect-plan';
import { RecentPast } from './recent-past';
import { instanceRows } from './rows';
import { clock, clockOf } from './scheduler';
import { hasTimetable, signalCode } from './signal-code';
import type { Signals } from './signals';
import type { Surroundings } from './system-state';
import { SystemGroup } from './system-group';
import type { SystemSimulation } from './system-simulation';
import { Step, Timeline, type TimelineOptions } from './timeline';

export interface StateOptions extends TimelineOptions, ParameterOptions {
  readonly assets?: Assets;
  /** What it is told and what it reports are in right-handed space, apart from its poses and draw records. */
  readonly rightHanded?: boolean;
  /** A game sends the signals that are not automatic. With none, each comes at its time in the effect's list. */
  readonly isInGame?: boolean;
  /** Adds the scene's world to the instance's own. */
  readonly worldAround?: (own: World, plan: EffectPlan) => World;
}

const steady = new Step();

/** What the parts of a simulation share: the systems, the meshes, and the timeline that steps them. */
export class EffectState {
  group: SystemGroup;
  readonly timeline: Timeline;
  readonly meshes: EffectMeshes;
  readonly past: RecentPast;
  hasMeshes = false;
  /** There once the effect has had signals or cues. */
  signals: Signals | undefined = undefined;
  /** Of the last play, and of the first stop since, or −1. */
  startStep = -1;
  stopStep = -1;
  /** The effect's own, or a spawn's. */
  private seed: number;
  readonly surroundings: Surroundings;
  /** The effect has been put elsewhere, or its systems have changed, since their origins last followed it. */
  isDisplaced = true;

  constructor(
    /** Its systems may be out of date: the group's plan has those. */
    public effect: Effect,
    plan: EffectPlan,
    /** As the game gave it. */
    public world: World,
    readonly options: StateOptions,
    private readonly onRewind: () => void,
    /** A signal has started these. */
    readonly onStarted: (systems: readonly SystemSimulation[]) => void,
  ) {
    const { assets } = options;
    const timeline = (this.timeline = new Timeline(options));
    const meshes = (this.meshes = new EffectMeshes(effect, assets, options.rightHanded, timeline));
    this.seed = effect.seed;
    this.past = new RecentPast(plan, timeline);
    this.surroundings = { world, moves: undefined, gameSurfaces: undefined, assets, meshes };
    instanceRows.numbers[timeline.row + shown.fade] = 1;
    this.takeParameters(effect);
    this.group = new SystemGroup(plan, this.timeline, this.surroundings);
    this.take(effect, plan);
  }

  get systems(): readonly SystemSimulation[] {
    return this.group.systems;
  }

  get steps(): number {
    return this.timeline.steps;
  }

  /** See `prefetched`. */
  prefetch(): number {
    return this.group.inTurn.length | (this.past.forecast.isSwept ? 1 : 0) | this.meshes.steps;
  }

  /** Keeps the living particles if the systems fit, and `keeps` holds. */
  take(effect: Effect, plan: EffectPlan, keeps = true): void {
    const before = this.group.plan;
    const isSeeded = effect.seed === this.effect.seed && plan.wiring === this.group.plan.wiring;
    if (effect.seed !== this.effect.seed) this.seed = effect.seed;
    this.hasMeshes = effect.meshes.length > 0;
    this.effect = this.meshes.effect = effect;
    this.timeline.measuresDistance = effect.detailLevels.length > 0 || effect.cullDistance > 0;
    this.takeParameters(effect);
    if (keeps && this.group.fits(plan)) this.group.configure(plan);
    else {
      this.dispose();
      this.group = new SystemGroup(plan, this.timeline, this.surroundings);
    }
    if (plan.hearsSignals || hasTimetable(effect)) this.signals ??= new signalCode.code.Signals(this);
    this.signals?.configure(before);
    // A system may have come to meet the world.
    if (plan !== before && this.surroundings.world === emptyWorld) this.setWorld(this.world);
    else pathCode.loaded?.meetGround(this.systems, this.surroundings.world);
    this.past.take(plan);
    this.isDisplaced = true;
    if (!isSeeded || !this.group.isSeeded) this.group.seed(this.seed);
  }

  reseed(seed: number): void {
    this.group.seed((this.seed = seed));
  }

  dispose(): void {
    for (const system of this.systems) system.dispose();
    this.group.submit();
  }

  setWorld(own: World): void {
    this.world = own;
    const given = this.options.worldAround?.(own, this.group.plan) ?? own;
    const world = this.options.rightHanded && given !== emptyWorld ? mirrorWorld(given) : given;
    this.timeline.aimWorld(world, given === emptyWorld);
    this.timeline.perform(() => {
      this.surroundings.world = world;
      pathCode.loaded?.meetGround(this.systems, world);
    });
  }

  /** With no surface, the system goes back to its own model. */
  emitFrom(system: string, surface: GameSurface | undefined): void {
    const surfaces = (this.surroundings.gameSurfaces ??= new Map());
    if (surface) surfaces.set(system, surface);
    else surfaces.delete(system);
    this.past.noteGameBirths(surfaces.size > 0);
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    const { timeline } = this;
    const to = timeline.keep();
    timeline.breakPath();
    timeline.perform(() => {
      this.past.noteMove(timeline.stepped, to);
      timeline.stepped = to;
      timeline.parameters?.settle();
      this.isDisplaced = true;
      for (let i = 0; i < this.systems.length; i++) this.systems[i].teleport();
    });
  }

  /** Back to step 0, with nothing alive and nothing recorded. */
  forget(): void {
    this.rewind();
    this.timeline.forget();
    this.timeline.parameters?.forget();
    this.setWorld(this.world);
  }

  /** Replays as far as a step. `settle` runs a prewarm that a replayed call has started. */
  seek(target: number, settle: () => void): void {
    const { timeline } = this;
    if (target < this.steps || timeline.isEdited) {
      this.rewind();
      timeline.parameters?.rewind();
      timeline.replayActions();
    }
    const step = new Step();
    for (settle(); this.steps < target; settle()) {
      timeline.beginReplayedStep(step);
      this.beginStep(step);
      for (const system of this.group.inTurn) system.step(step.from, step.to, step.stamp);
      this.endStep();
      timeline.replayActions();
    }
    timeline.endSeek();
  }

  /** Sets the clocks forward, with nothing born and nothing aged. */
  skip(steps: number): void {
    this.meshes.advance(steps);
    if (this.signals) this.signals.skip(steps);
    else for (const system of this.systems) system.skip(steps);
  }

  /** Each system's step follows, in turn, and then `endStep`. */
  beginStep({ from, to, moves }: Step): void {
    const { past, group } = this;
    const { forecast } = past;
    const hasMoved = from.place !== to.place;
    past.age();
    past.noteMove(from, to);
    if (hasMoved && forecast.isSwept) past.doubt(forecast.memory);
    if (forecast.radius[2] > 0) past.noteForces((moves?.of ?? this.surroundings.world).forceFields);
    group.setFlow(this.effect, to, past);
    this.meshes.advance(1);
    if (moves) this.surroundings.moves = moves;
    if (hasMoved || this.isDisplaced) group.origins.followEmitters(to);
    this.isDisplaced = false;
  }

  /**
   * Runs the steps that are due, for a timeline that `isSteady` and systems that nothing listens to. Each linked set takes
   * them all in a row, since its particles and poses are then at hand.
   */
  stepSteadily(): void {
    const { timeline } = this;
    const first = timeline.steps + 1;
    while (timeline.isStepDue) {
      timeline.beginStep(steady);
      this.beginStep(steady);
    }
    const { sets } = this.group.origins;
    forgetPoses();
    for (let s = 0; s < sets.length; s++)
      for (let stamp = first; stamp <= timeline.steps; stamp++)
        for (let i = 0; i < sets[s].length; i++) sets[s][i].step(steady.to, steady.to, stamp, true);
  }

  endStep(): void {
    const { past } = this;
    if (this.timeline.world) this.surroundings.moves = undefined;
    this.signals?.endStep();
    if (past.forecast.radius[1] === 0) return;
    const { systems } = this;
    for (let i = 0; i < systems.length; i++) past.noteSpeed(clockOf(systems[i], clock.distance) / this.effect.step);
  }

  private takeParameters(effect: Effect): void {
    if (hasParameters(effect)) this.timeline.parameters ??= new parameterCode.code.LiveParameters(this);
    this.timeline.parameters?.take(effect);
  }

  private rewind(): void {
    this.timeline.rewind(this.effect.step);
    this.onRewind();
    this.startStep = this.stopStep = -1;
    this.signals?.reset();
    this.past.reset();
    this.meshes.rewind(false);
    this.group.reset();
  }
}
