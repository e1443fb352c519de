import { Pose, unmoved } from '../base/pose';
import type { LiveParameters } from './effect-parameters/live-parameters';
import * as moment from './columns/moment';
import { instanceRows } from './rows';
import { StepInputs, stored } from './step-inputs';

export interface PathOptions {
  /**
   * Writes where the effect stands now, into a pose at the origin. Unless `isForced`, it may return `false` instead if it
   * has not moved. Steps within a frame take their poses from the path to there.
   */
  readonly locate?: (pose: Pose, isForced: boolean) => unknown;
  /** Likewise for what a custom simulation space rides on, when the file names no system. */
  readonly locateSpace?: (pose: Pose) => void;
  /** How far a place is from the nearest camera, for detail levels and the cull distance. */
  readonly distanceTo?: (pose: Pose) => number;
}

/** The instance's own, and the share of its emission that the scene's budget leaves it. */
export const adjusted = { scale: instanceRows.column(), rate: instanceRows.column(), allowance: instanceRows.column() };

export { moment };

const [found, foundSpace] = [new Pose(), new Pose()];
const [now, stepped, frameStart] = [new StepInputs(), new StepInputs(), new StepInputs()];
const atOrigin = new StepInputs();

/** Where an instance is and has been. What it gives out is shared by all instances, and holds until the next call. */
export class Path {
  readonly row = instanceRows.add(this);
  /** Only detail levels and a cull distance need it. */
  measuresDistance = false;
  /** `now` is an earlier moment, for a call that had to wait. */
  isInPast = false;
  /** There once the effect has had any. They follow their own paths through the same moments. */
  parameters: LiveParameters | undefined = undefined;
  private isStale = false;
  /** The moments, once one has had a skew or a custom space. */
  private whole: Map<number, StepInputs> | undefined = undefined;
  private readonly locateEffect: PathOptions['locate'];
  private readonly locateSpace: PathOptions['locateSpace'];
  private readonly distanceTo: PathOptions['distanceTo'];

  constructor({ locate, locateSpace, distanceTo }: PathOptions) {
    this.locateEffect = locate;
    this.locateSpace = locateSpace;
    this.distanceTo = distanceTo;
    const { numbers } = instanceRows;
    for (const column of Object.values(adjusted)) numbers[this.row + column] = 1;
    for (const column of [moment.now, moment.stepped, moment.frameStart]) {
      numbers[this.row + column + stored.place] = -1;
      this.store(column, atOrigin);
    }
  }

  get now(): StepInputs {
    return this.load(moment.now, now);
  }

  get stepped(): StepInputs {
    return this.load(moment.stepped, stepped);
  }

  set stepped(inputs: StepInputs) {
    this.store(moment.stepped, inputs);
  }

  /** Since the frame began. */
  get standsStill(): boolean {
    const { numbers } = instanceRows;
    return numbers[this.row + moment.now + stored.place] === numbers[this.row + moment.frameStart + stored.place];
  }

  /** Brings `now` up to date. */
  locate(): void {
    if (this.isInPast) return;
    const { row, locateEffect, locateSpace } = this;
    let { numbers } = instanceRows;
    const at = row + moment.now;
    const isForced = this.isStale || !!locateSpace || numbers[row + adjusted.scale] !== numbers[at + stored.scale];
    this.isStale = false;
    if (locateEffect ? locateEffect(found, isForced) !== false : isForced) {
      locateSpace?.(foundSpace);
      ({ numbers } = instanceRows);
      const scale = numbers[row + adjusted.scale];
      if (this.now.moveTo(found.scaleBy(scale), locateSpace && foundSpace, scale)) this.store(moment.now, now);
      found.copy(unmoved);
    }
    numbers[at + stored.rate] = numbers[row + adjusted.rate];
    numbers[at + stored.allowance] = numbers[row + adjusted.allowance];
    numbers[at + stored.distance] = this.measuresDistance
      ? (this.distanceTo?.(this.now.effect) ?? 0) / (now.scale || 1e-6)
      : 0;
    this.parameters?.locate();
  }

  /** Makes an earlier moment the present one, until `isInPast` is cleared. */
  goBackTo(earlier: StepInputs): void {
    this.store(moment.now, earlier);
    this.isInPast = this.isStale = true;
  }

  /** The next frame's path starts there. */
  startFrameAt(inputs: StepInputs): void {
    this.store(moment.frameStart, inputs);
  }

  /** Writes where it is, a share of the way through the frame. */
  along(share: number, into: StepInputs): void {
    const { numbers } = instanceRows;
    const [start, end] = [this.row + moment.frameStart, this.row + moment.now];
    if (this.standsStill) this.load(moment.now, into);
    else into.blend(this.load(moment.frameStart, frameStart), this.now, share);
    const distance = numbers[start + stored.distance];
    into.distance = distance + (numbers[end + stored.distance] - distance) * share;
  }

  load(column: number, into: StepInputs): StepInputs {
    const { whole } = this;
    const at = this.row + column;
    const kept = whole?.get(column);
    // Only the poses are taken from a whole one, since `locate` writes the rest to the row alone.
    if (kept) into.copy(kept);
    return into.load(instanceRows.numbers, at);
  }

  private store(column: number, inputs: StepInputs): void {
    inputs.store(instanceRows.numbers, this.row + column);
    if (!this.whole && inputs.fitsRow) return;
    this.whole ??= new Map();
    if (!this.whole.get(column)?.copy(inputs)) this.whole.set(column, inputs.clone());
  }
}
