import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import type { Vector3 } from '../../../modules/fields/values';
import type { Effect } from '../../../modules/format/effect';
import { emitParamsOf } from './burst';
import { CopyFollower } from './copy-follower';
import type { PreviewPath } from './preview-path';
import { Pacer } from './pacer';
import { PathFollower } from './path-follower';
import { replay } from './replay';
import type { Requests } from './requests';
import type { Side } from './side';
import type { PreviewScene } from './preview-scene';

/** What is to be played in a frame. */
export interface Cue extends Requests {
  readonly effect: Effect;
  readonly sides: readonly Side[];
  /** Of each side's further instances. */
  readonly places: readonly Vector3[];
  readonly previewPath: PreviewPath;
  /** Picks the level of detail. */
  readonly distance: number | undefined;
  /** 0 while paused. */
  readonly speed: number;
  /** Playing does not pass this time. */
  readonly end: number;
  isOvertaken(): boolean;
}

/** The instances behind the sides, on one clock. */
export class Playback {
  time = 0;
  /** Since the last restart. */
  furthest = 0;
  readonly pacer = new Pacer();
  private played: Cue | undefined;
  private followers: (PathFollower | CopyFollower)[] = [];

  /** The middle one of each side. */
  get instances(): ToolInstance[] {
    return this.played?.sides.flatMap(({ instance }) => instance ?? []) ?? [];
  }

  get effectToWorld(): Matrix {
    return this.instances.at(0)?.root.computeWorldMatrix(true) ?? Matrix.Identity();
  }

  async run(scene: PreviewScene, cue: Cue): Promise<void> {
    const { effect, speed } = cue;
    const target = (this.time = cue.seek ?? this.time);
    const isStale = await this.prepare(scene, cue);
    const { instances, followers, pacer } = this;
    if (isStale || cue.seek !== undefined) {
      await replay({
        from: isStale || target < instances[0].time ? 0 : instances[0].time,
        to: target,
        step: effect.step,
        seek: (seconds) => followers.forEach((follower) => follower.seek(seconds)),
        finishWork: () => scene.finishWork(),
        isOvertaken: cue.isOvertaken,
      });
      pacer.hold();
    }
    const left = Math.max(cue.end - instances[0].time, 0);
    if (speed === 0) pacer.rest();
    else
      pacer.feed(speed, effect.step, (seconds) =>
        followers.forEach((follower) => follower.advance(Math.min(seconds, left))),
      );
    for (const burst of cue.bursts ?? []) {
      if (burst.systemIndex >= instances[0].systems.length) continue;
      const params = emitParamsOf(burst, effect, this.effectToWorld);
      for (const { systems } of instances) systems[burst.systemIndex].emit(params, burst.settings.count);
    }
    this.time = instances[0].time;
    this.furthest = Math.max(this.furthest, this.time);
  }

  release(): void {
    for (const side of this.played?.sides ?? []) side.release();
    this.played = undefined;
  }

  /** Makes or updates the instances. Returns whether they have to be replayed from the start. */
  private async prepare(scene: PreviewScene, cue: Cue): Promise<boolean> {
    const { effect, sides, places, previewPath } = cue;
    const isRebuilt = cue.load || sides !== this.played?.sides || places !== this.played.places;
    const isEdited = effect !== this.played?.effect || !!cue.reload;
    const isRerouted = previewPath !== this.played?.previewPath || cue.distance !== this.played.distance;
    const systemsBefore = this.instances.map(({ systems }) => systems);

    // Steps taken before a model arrived would differ from those of a replay.
    if (isRebuilt || isEdited) await scene.assets.load(effect);
    if (isRebuilt) this.release();
    this.played = cue;
    for (const side of sides) {
      if (isRebuilt) {
        side.instance = scene.instantiate(effect, side.backend);
        if (places.length > 0) side.copies = await scene.copy(effect, side.backend, places);
      } else if (isEdited) side.update(effect);
      for (const instance of side.instances) instance.distance = cue.distance;
    }

    // Some edits give an instance new systems. One that takes a system off the GPU does so on that side alone.
    const isRenewed = this.instances.some(({ systems }, i) => systems !== systemsBefore[i]);
    if (isRenewed || isRerouted || cue.restart) {
      this.followers = sides.flatMap((side) => [
        new PathFollower(side.instance!, previewPath, effect.step),
        ...(side.copies ? [new CopyFollower(side, previewPath, scene)] : []),
      ]);
      for (const follower of this.followers) follower.restart();
    }
    if (cue.load || cue.restart) this.furthest = 0;
    if (isRebuilt || (isEdited && cue.restart)) this.pacer.startOver(effect.step);
    return isRebuilt || isRerouted || (isEdited && cue.speed === 0);
  }
}
