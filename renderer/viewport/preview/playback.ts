import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { dequal } from 'dequal';
import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import type { Vector3 } from '../../../modules/fields/values';
import type { Backend, Effect } from '../../../modules/format/effect';
import type { Cue as EffectCue } from '../../../modules/format/signal-fields';
import { type Burst, emitParamsOf } from './burst';
import { CopyFollower } from './copy-follower';
import { driverOf } from './drive-parameters';
import type { PreviewPath } from './preview-path';
import { Pacer } from './pacer';
import { PathFollower } from './path-follower';
import { replay } from './replay';
import type { Requests } from './requests';
import type { WorldInput } from '../../../modules/stack/world';
import type { Side } from './side';
import type { PreviewScene } from './preview-scene';
import type { StandIn } from './stand-in';

/** What is to be played in a frame. */
export interface Cue extends Requests {
  readonly effect: Effect;
  readonly sides: readonly Side[];
  /** Of each side's further instances. */
  readonly places: readonly Vector3[];
  readonly previewPath: PreviewPath;
  readonly standIn: StandIn;
  readonly world: WorldInput;
  /** Picks the level of detail. */
  readonly distance: number | undefined;
  /** 0 while paused. */
  readonly speed: number;
  /** Playing does not pass this time. */
  readonly end: number;
  isOvertaken(): boolean;
}

type Follower = PathFollower | CopyFollower;

/** What an edit may replace. A side's copies all take it together, so the first stands for them. */
const systemsOf = (sides: readonly Side[]): ToolInstance['systems'][] =>
  sides.flatMap(({ instances }) => instances.slice(0, 2).map(({ systems }) => systems));

/** The instances behind the sides, on one clock. A side that waits for its kernels catches up once it has them. */
export class Playback {
  time = 0;
  /** Since the last restart. */
  furthest = 0;
  readonly pacer = new Pacer();
  private played: Cue | undefined;
  private standInVersion = 0;
  private followers = new Map<Side, Follower[]>();
  private systems: ToolInstance['systems'][] = [];
  private backends: Backend[] = [];
  /** They wait until every side can take them. */
  private bursts: Burst[] = [];

  /** A flight is replayed by advancing, and is no more to be heard than any other seek. */
  private isSeeking = false;

  constructor(private readonly onCue: (cue: EffectCue) => void) {}

  /** The middle one of each side. */
  get instances(): ToolInstance[] {
    return this.played?.sides.flatMap(({ instance }) => instance ?? []) ?? [];
  }

  get effectToWorld(): Matrix {
    return this.instances.at(0)?.root.computeWorldMatrix(true) ?? Matrix.Identity();
  }

  async run(scene: PreviewScene, cue: Cue): Promise<void> {
    const { effect, sides, speed } = cue;
    const target = (this.time = cue.seek ?? this.time);
    const isStale = await this.prepare(scene, cue);
    const { pacer } = this;
    const moving = sides.filter(({ wait }) => wait !== 'start');
    const followers = moving.flatMap((side) => this.followers.get(side)!);
    const clock = moving.at(0)?.instance;
    this.bursts = [...(cue.restart || cue.load ? [] : this.bursts), ...(cue.bursts ?? [])];
    if (!clock) return pacer.rest();
    if (isStale || cue.seek !== undefined) {
      this.isSeeking = true;
      await replay({
        from: isStale || target < clock.time ? 0 : clock.time,
        to: target,
        step: effect.step,
        seek: (seconds) => followers.forEach((follower) => follower.seek(seconds)),
        finishWork: () => scene.finishWork(),
        isOvertaken: cue.isOvertaken,
      });
      pacer.hold();
    }
    this.isSeeking = false;
    const left = Math.max(cue.end - clock.time, 0);
    if (speed === 0) for (const follower of followers) if (follower instanceof PathFollower) follower.hold();
    if (speed === 0) pacer.rest();
    else
      pacer.feed(speed, effect.step, (seconds) =>
        followers.forEach((follower) => follower.advance(Math.min(seconds, left))),
      );
    this.time = clock.time;
    this.furthest = Math.max(this.furthest, this.time);
    if (this.bursts.length > 0 && sides.every(({ wait }) => !wait)) await this.fire(cue);
  }

  release(): void {
    for (const side of this.played?.sides ?? []) side.release();
    this.played = undefined;
  }

  private async fire({ effect, sides }: Cue): Promise<void> {
    const { instances } = this;
    for (const burst of this.bursts.splice(0)) {
      if (burst.systemIndex >= instances[0].systems.length) continue;
      const params = emitParamsOf(burst, effect, this.effectToWorld);
      for (const { systems } of instances) systems[burst.systemIndex].emit(params, burst.settings.count);
    }
    for (const side of sides) await side.noteWait('start');
  }

  /** Makes or updates the instances. Returns whether they have to be replayed from the start. */
  private async prepare(scene: PreviewScene, cue: Cue): Promise<boolean> {
    const { effect, sides, places, previewPath } = cue;
    // An instance keeps what has been set on it, even through a restart.
    const isRedriven = cue.standIn.version !== this.standInVersion;
    this.standInVersion = cue.standIn.version;
    const isRearranged =
      sides !== this.played?.sides || places !== this.played.places || cue.world !== this.played.world;
    const isRebuilt = cue.load || isRedriven || isRearranged;
    const isEdited = effect !== this.played?.effect || !!cue.reload;
    const isRerouted = previewPath !== this.played?.previewPath || cue.distance !== this.played.distance;
    const isPaused = cue.speed === 0;
    let isStale = isRebuilt || isRerouted || (isEdited && isPaused);

    // Steps taken before a model arrived would differ from those of a replay.
    if (isRebuilt || isEdited) await scene.assets.load(effect);
    if (isRebuilt) this.release();
    this.played = cue;
    for (const side of sides) {
      if (isRebuilt) {
        side.instance = scene.instantiate(effect, side.backend);
        if (side === sides[0]) side.instance.onCue((heard) => this.isSeeking || this.onCue(heard));
        if (places.length > 0) side.copies = await scene.copy(effect, side.backend, places);
      } else if (isEdited) side.update(effect);
      for (const instance of side.instances) instance.distance = cue.distance;
      const ended = await side.noteWait(isRebuilt ? 'start' : 'edit');
      isStale ||= ended === 'start' || (ended === 'edit' && isPaused);
    }

    // Some edits give an instance new systems, on one side alone or once their kernels are ready.
    const [systems, backends] = [systemsOf(sides), this.instances[0].systems.map(({ backend }) => backend)];
    const isRenewed = isRebuilt || systems.some((list, i) => list !== this.systems[i]);
    // Both back ends give the same particles, so a system that moves over carries on from the same time.
    isStale ||= backends.length === this.backends.length && !dequal(backends, this.backends);
    [this.systems, this.backends] = [systems, backends];
    if (isRenewed || isRerouted || cue.restart) this.restart(scene, cue);
    if (cue.load || cue.restart) this.furthest = 0;
    if (isRebuilt || (isEdited && cue.restart)) this.pacer.startOver(effect.step);
    return isStale;
  }

  private restart(scene: PreviewScene, { sides, previewPath, effect, standIn }: Cue): void {
    this.followers = new Map();
    for (const side of sides) {
      const driver = driverOf(side.instance!, standIn);
      const followers: Follower[] = [new PathFollower(side.instance!, previewPath, effect.step, driver)];
      if (side.copies) followers.push(new CopyFollower(side, previewPath, scene));
      for (const follower of followers) follower.restart();
      this.followers.set(side, followers);
    }
  }
}
