import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { EffectInstance } from '../../../modules/babylon/effect-instance';
import type { Effect } from '../../../modules/format/effect';
import { emitParamsOf } from './burst';
import type { Flight } from './flight-path';
import { Pacer } from './pacer';
import { Pilot } from './pilot';
import { replay } from './replay';
import type { Requests } from './requests';
import type { Side } from './side';
import type { Studio } from './studio';

/** What is to be played in a frame. */
export interface Cue extends Requests {
  readonly effect: Effect;
  readonly sides: readonly Side[];
  readonly flight: Flight;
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
  private pilots: Pilot[] = [];

  get instances(): EffectInstance[] {
    return this.played?.sides.flatMap(({ instance }) => instance ?? []) ?? [];
  }

  get effectToWorld(): Matrix {
    return this.instances.at(0)?.root.computeWorldMatrix(true) ?? Matrix.Identity();
  }

  async run(studio: Studio, cue: Cue): Promise<void> {
    const { effect, speed } = cue;
    const target = (this.time = cue.seek ?? this.time);
    const isStale = await this.prepare(studio, cue);
    const { instances, pilots, pacer } = this;
    if (isStale || cue.seek !== undefined) {
      await replay({
        from: isStale || target < instances[0].time ? 0 : instances[0].time,
        to: target,
        step: effect.step,
        seek: (seconds) => pilots.forEach((pilot) => pilot.seek(seconds)),
        finishWork: () => studio.finishWork(),
        isOvertaken: cue.isOvertaken,
      });
      pacer.hold();
    }
    const left = Math.max(cue.end - instances[0].time, 0);
    if (speed === 0) pacer.rest();
    else pacer.feed(speed, effect.step, (seconds) => pilots.forEach((pilot) => pilot.advance(Math.min(seconds, left))));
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
  private async prepare(studio: Studio, cue: Cue): Promise<boolean> {
    const { effect, sides, flight } = cue;
    const isRebuilt = cue.load || sides !== this.played?.sides;
    const isEdited = effect !== this.played?.effect || !!cue.reload;
    const isRerouted = flight !== this.played?.flight || cue.distance !== this.played.distance;
    const systemsBefore = this.instances.map(({ systems }) => systems);

    // Steps taken before a model arrived would differ from those of a replay.
    if (isRebuilt || isEdited) await studio.assets.load(effect);
    if (isRebuilt) this.release();
    this.played = cue;
    if (isRebuilt) for (const side of sides) side.instance = studio.instantiate(effect, side.backend);
    else if (isEdited) for (const instance of this.instances) instance.update(effect);
    for (const instance of this.instances) instance.distance = cue.distance;

    // Some edits give an instance new systems. One that takes a system off the GPU does so on that side alone.
    const isRenewed = this.instances.some(({ systems }, i) => systems !== systemsBefore[i]);
    if (isRenewed || isRerouted || cue.restart) {
      this.pilots = this.instances.map((instance) => new Pilot(instance, flight, effect.step));
      for (const pilot of this.pilots) pilot.restart();
    }
    if (cue.load || cue.restart) this.furthest = 0;
    if (isRebuilt || (isEdited && cue.restart)) this.pacer.startOver(effect.step);
    return isRebuilt || isRerouted || (isEdited && cue.speed === 0);
  }
}
