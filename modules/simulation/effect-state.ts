import type { Assets } from '../assets/assets';
import { forecastOf } from '../compiler/forecast/forecast';
import type { Effect } from '../format/effect';
import type { World, WorldMoves } from '../stack/world';
import { EffectMeshes } from './effect-meshes';
import { MirroredMeshes, mirrorWorld } from './handedness';
import type { Surroundings } from './host-inputs';
import type { Placement } from './placement';
import { RecentPast } from './recent-past';
import { StepInputs } from './step-inputs';
import { SystemGroup } from './system-group';
import type { SystemSimulation } from './system-simulation';
import { type Stepper, Timeline, type TimelineOptions } from './timeline';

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
  private readonly surroundings: Surroundings;

  constructor(
    public effect: Effect,
    /** As the game gave it. */
    public world: World,
    readonly options: StateOptions,
    owner: Omit<Stepper, 'step'>,
  ) {
    this.meshes = new (options.rightHanded ? MirroredMeshes : EffectMeshes)(effect, options.assets);
    this.past = new RecentPast(forecastOf(effect));
    this.surroundings = { world, assets: options.assets, meshes: this.meshes };
    this.group = new SystemGroup([], this.surroundings);
    this.timeline = new Timeline(options, {
      step: (from, to, stamp, moves) => this.step(from, to, stamp, moves),
      afterLiveStep: owner.afterLiveStep,
      rewind: () => {
        owner.rewind();
        this.past.reset();
        this.meshes.rewind(false);
        for (const system of this.systems) system.reset();
      },
    });
    this.takeEffect(effect);
  }

  get systems(): readonly SystemSimulation[] {
    return this.group.systems;
  }

  get steps(): number {
    return this.timeline.clock.steps;
  }

  /** The systems have yet to be configured for it. */
  takeEffect(effect: Effect): void {
    this.effect = this.meshes.effect = effect;
    this.past.forecast = forecastOf(effect);
    this.timeline.measuresDistance = effect.detailLevels.length > 0 || effect.cullDistance > 0;
    if (!this.timeline.measuresDistance) this.timeline.now.distance = 0;
  }

  replaceSystems(placements: readonly Placement[]): void {
    for (const system of this.systems) system.dispose();
    this.group.submit();
    this.group = new SystemGroup(placements, this.surroundings);
  }

  setWorld(given: World): void {
    this.world = given;
    const world = this.options.rightHanded ? mirrorWorld(given) : given;
    this.timeline.world.lists = world;
    this.timeline.perform(() => (this.surroundings.world = world));
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    const { timeline } = this;
    const from = new StepInputs().copy(timeline.stepped);
    timeline.teleport();
    timeline.perform(() => {
      this.past.noteMove(from, timeline.stepped);
      for (const system of this.systems) system.teleport();
    });
  }

  /** Back to step 0, with nothing alive and nothing recorded. */
  forget(): void {
    this.timeline.forget(this.effect.step);
    this.setWorld(this.world);
  }

  private step(from: StepInputs, to: StepInputs, stamp: number, moves: WorldMoves | undefined): void {
    const { past, systems, group } = this;
    past.age(this.effect.step);
    past.noteMove(from, to);
    if (past.forecast.isSwept && from.place !== to.place) past.doubt(past.forecast.memory);
    if (past.forecast.radius[2] > 0) past.noteForces((moves?.of ?? this.surroundings.world).forceFields);
    group.setFlow(this.effect, to, past);
    this.meshes.advance(1);
    this.surroundings.moves = moves;
    group.step(from, to, stamp);
    this.surroundings.moves = undefined;
    for (let i = 0; past.forecast.radius[1] > 0 && i < systems.length; i++) past.noteSpeed(systems[i].poses.speed);
  }
}
