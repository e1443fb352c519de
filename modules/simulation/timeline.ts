import { Clock } from './clock';
import { Pose } from '../base/pose';
import type { WorldMoves } from '../stack/world';
import { MovingWorld } from './moving-world';
import { Recording } from './recording';
import { StepInputs } from './step-inputs';

export interface TimelineOptions {
  /** Keep every call and move by step, so that `seek` replays them. */
  readonly record?: boolean;
  /** Writes where the effect stands now, or returns `false` if it has not moved. Steps within a frame take their poses from the path to it. */
  readonly locate?: (pose: Pose) => unknown;
  /** Likewise for what a custom simulation space rides on, when the file names no system. */
  readonly locateSpace?: (pose: Pose) => void;
  /** How far a place is from the nearest camera, for detail levels and the cull distance. */
  readonly distanceTo?: (pose: Pose) => number;
}

const [scaled, foundSpace] = [new Pose(), new Pose()];

/** Turns frames into steps along the effect's path, and replays them. */
export class Timeline {
  readonly clock = new Clock();
  paused = false;
  /** The clock waits for the first `play` or `emit`. */
  begun = false;
  /** That call has had its turn, since the recording began. */
  hasPlayed = false;
  /** The state differs from what replaying to this step would give. */
  isEdited = false;
  /** The instance's own. */
  scale = 1;
  rate = 1;
  /** Only detail levels and a cull distance need it. */
  measuresDistance = false;
  /** Its allowance is set from outside, and `locate` fills in the rest. */
  readonly now: StepInputs;
  /** Where the last step ended. */
  readonly stepped: StepInputs;
  /** Where the step in hand ends, and what moves in it. */
  readonly next: StepInputs;
  moves: WorldMoves | undefined = undefined;
  readonly world = new MovingWorld();
  /** `now` holds an earlier moment, for a call that had to wait. */
  isInPast = false;
  private isStale = false;
  private readonly found = new Pose();
  private readonly frameStart: StepInputs;
  /** Of the frame in hand, on the effect's clock. */
  private seconds = 0;
  private recording: Recording | undefined = undefined;
  private readonly locateEffect: TimelineOptions['locate'];
  private readonly locateSpace: TimelineOptions['locateSpace'];

  constructor(private readonly options: TimelineOptions) {
    this.locateEffect = options.locate;
    this.locateSpace = options.locateSpace;
    this.now = new StepInputs(!!options.locateSpace);
    this.stepped = this.now.clone();
    this.next = this.now.clone();
    this.frameStart = this.now.clone();
  }

  get canReplay(): boolean {
    return this.hasPlayed && this.recording !== undefined;
  }

  locate(): StepInputs {
    const { now, locateEffect, locateSpace } = this;
    if (this.isInPast) return now;
    const hasMoved = !!locateEffect && locateEffect(this.found) !== false;
    if (hasMoved || locateSpace || this.scale !== now.scale || this.isStale) {
      locateSpace?.(foundSpace);
      now.moveTo(this.scale === 1 ? this.found : scaled.copy(this.found).scaleBy(this.scale), foundSpace, this.scale);
      this.isStale = false;
    }
    now.rate = this.rate;
    now.distance = this.measuresDistance ? (this.options.distanceTo?.(now.effect) ?? 0) / now.scale : 0;
    return now;
  }

  /** Makes an earlier moment the present one, until `isInPast` is cleared. */
  goBackTo(moment: StepInputs): void {
    this.now.copy(moment);
    this.isInPast = this.isStale = true;
  }

  /** Where it stands now. It is a copy only if a replay will need it. */
  keep(): StepInputs {
    return this.recording ? this.locate().clone() : this.locate();
  }

  /** Does something now, and again at this step of every replay. */
  perform(action: () => void): void {
    this.recording?.addAction(this.clock.steps, action);
    action();
  }

  /** The next frame's path starts where it was last located. */
  breakPath(): void {
    this.frameStart.copy(this.now);
    this.world.settle();
  }

  rewind(stepSeconds: number): void {
    this.clock.reset(stepSeconds);
    this.isEdited = false;
  }

  /** Drops what has been recorded. */
  forget(): void {
    this.hasPlayed = false;
    this.recording = this.options.record ? new Recording() : undefined;
  }

  /** Its steps follow the path to where it was last located. */
  beginFrame(frameSeconds: number, speed: number): void {
    this.seconds = frameSeconds * speed;
    this.clock.feed(this.seconds);
    if (this.seconds > 0) this.world.beginFrame(frameSeconds);
  }

  get isStepDue(): boolean {
    return this.clock.stepDue && (!this.paused || this.isInPast);
  }

  endFrame(): void {
    this.frameStart.copy(this.now);
  }

  /** Finds the frame's next step. */
  beginStep(): void {
    const { clock, next } = this;
    const passed = 1 - clock.takeStep() / this.seconds;
    const share = passed > 0 ? Math.min(passed, 1) : 0;
    this.moves = this.world.step(share);
    next.blend(this.frameStart, this.now, share);
    this.recording?.setMove(clock.steps, this.stepped, next, this.moves);
    clock.steps++;
  }

  /** Finds the next step as it was recorded. */
  beginReplayedStep(): void {
    const { clock, recording } = this;
    this.next.copy(recording?.moveOf(clock.steps) ?? this.stepped);
    this.moves = recording?.worldMoves.get(clock.steps);
    clock.steps++;
  }

  endStep(): void {
    this.stepped.copy(this.next);
    this.replayActions();
  }

  /** Those that were recorded at the present step. */
  replayActions(): void {
    this.recording?.replayActions(this.clock.steps);
  }

  endSeek(): void {
    this.world.settle();
    this.clock.dropRemainder();
    this.frameStart.copy(this.stepped);
  }
}
