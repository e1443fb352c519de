import type { Assets } from '../assets/assets';
import type { Effect } from '../format/effect';
import type { World } from '../stack/world';
import { unadjusted } from './adjustments';
import { EffectMeshes } from './effect-meshes';
import { MirroredMeshes, mirrorWorld } from './handedness';
import type { EffectPlan } from './plan/effect-plan';
import { RecentPast } from './recent-past';
import type { EffectContext } from './system-core';
import { SystemGroup } from './system-group';
import type { SystemSimulation } from './system-simulation';
import { Timeline, type TimelineOptions } from './timeline';

export interface StateOptions extends TimelineOptions {
  readonly assets?: Assets;
  /** What it is told and what it reports are in right-handed space, apart from its poses and draw records. */
  readonly rightHanded?: boolean;
}

/** What the parts of a simulation share: the systems, the meshes, and the timeline that steps them. */
export class EffectState {
  group: SystemGroup;
  readonly timeline: Timeline;
  readonly meshes: EffectMeshes;
  readonly past: RecentPast;
  readonly context: EffectContext;

  constructor(
    /** Its systems may be out of date: the group's plan has those. */
    public effect: Effect,
    plan: EffectPlan,
    /** As the game gave it. */
    public world: World,
    readonly options: StateOptions,
    private readonly onRewind: () => void,
  ) {
    const { assets } = options;
    const meshes = (this.meshes = new (options.rightHanded ? MirroredMeshes : EffectMeshes)(effect, assets));
    const timeline = (this.timeline = new Timeline(options));
    this.past = new RecentPast(plan);
    this.context = { world, moves: undefined, assets, meshes, timeline, tint: unadjusted.tint, fade: 1 };
    this.group = new SystemGroup(plan, this.context);
    this.take(effect, plan);
  }

  get systems(): readonly SystemSimulation[] {
    return this.group.systems;
  }

  get steps(): number {
    return this.timeline.clock.steps;
  }

  /** Keeps the living particles if the systems fit, and `keeps` holds. */
  take(effect: Effect, plan: EffectPlan, keeps = true): void {
    const isSeeded = effect.seed === this.effect.seed && plan.wiring === this.group.plan.wiring;
    this.effect = this.meshes.effect = effect;
    this.timeline.measuresDistance = effect.detailLevels.length > 0 || effect.cullDistance > 0;
    if (keeps && this.group.fits(plan)) this.group.configure(plan);
    else {
      this.dispose();
      this.group = new SystemGroup(plan, this.context);
    }
    this.past.take(plan);
    if (!isSeeded || !this.group.isSeeded) this.group.seed(effect.seed);
  }

  dispose(): void {
    for (const system of this.systems) system.dispose();
    this.group.submit();
  }

  setWorld(given: World): void {
    this.world = given;
    const world = this.options.rightHanded ? mirrorWorld(given) : given;
    this.timeline.world.lists = world;
    this.timeline.perform(() => (this.context.world = world));
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    const { timeline } = this;
    const to = timeline.keep();
    timeline.breakPath();
    timeline.perform(() => {
      this.past.noteMove(timeline.stepped, to);
      timeline.stepped.copy(to);
      for (const system of this.systems) system.teleport();
    });
  }

  /** Back to step 0, with nothing alive and nothing recorded. */
  forget(): void {
    this.rewind();
    this.timeline.forget();
    this.setWorld(this.world);
  }

  /** Replays as far as a step. `settle` runs a prewarm that a replayed call has started. */
  seek(target: number, settle: () => void): void {
    const { timeline } = this;
    if (target < this.steps || timeline.isEdited) {
      this.rewind();
      timeline.replayActions();
    }
    for (settle(); this.steps < target; settle()) {
      timeline.beginReplayedStep();
      this.beginStep();
      for (let turn = 0; turn < this.systems.length; turn++) this.stepSystem(turn);
      this.endStep();
    }
    timeline.endSeek();
  }

  /** The timeline has begun the step. Each system's turn follows, and then `endStep`. */
  beginStep(): void {
    const { past, group, effect } = this;
    const { stepped: from, next: to, moves } = this.timeline;
    const { forecast } = past;
    past.age(effect.step);
    past.noteMove(from, to);
    if (forecast.isSwept && from.place !== to.place) past.doubt(forecast.memory);
    if (forecast.radius[2] > 0) past.noteForces((moves?.of ?? this.context.world).forceFields);
    group.setFlow(effect, to, past);
    this.meshes.advance(1);
    this.context.moves = moves;
    group.origins.followEmitters(to);
  }

  stepSystem(turn: number): void {
    const { timeline } = this;
    this.group.inTurn[turn]?.step(timeline.stepped, timeline.next, timeline.clock.steps);
  }

  endStep(): void {
    const { past, systems } = this;
    this.context.moves = undefined;
    if (past.forecast.radius[1] > 0)
      for (let i = 0; i < systems.length; i++) past.noteSpeed(systems[i].poses.distance / this.effect.step);
    this.timeline.endStep();
  }

  private rewind(): void {
    this.timeline.rewind(this.effect.step);
    this.onRewind();
    this.past.reset();
    this.meshes.rewind(false);
    this.group.reset();
  }
}
