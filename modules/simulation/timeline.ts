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

/** What a timeline drives. */
export interface Stepper {
  step(from: StepInputs, to: StepInputs, stamp: number, moves: WorldMoves | undefined): void;
  /** After a step that is not part of a replay. It may call back into the timeline. */
  afterLiveStep(): void;
  rewind(): void;
}

const [scaled, foundSpace] = [new Pose(), new Pose()];

/** Turns frames into steps along the effect's path, and replays them. */
export class Timeline {
  clock = new Clock(1);
  paused = false;
  /** The clock waits for the first `play` or `emit`. */
  begun = false;
  /** The state differs from what replaying to this step would give. */
  isEdited = false;
  /** Where the last step ended. */
  readonly stepped = new StepInputs();
  scale = 1;
  /** Only detail levels and a cull distance need it. */
  measuresDistance = false;
  /** Its rate and allowance are set from outside, and `locate` fills in the rest. */
  readonly now = new StepInputs();
  readonly world = new MovingWorld();
  private readonly found = new Pose();
  private readonly frameStart = new StepInputs();
  private readonly next = new StepInputs();
  private recording?: Recording;

  constructor(
    private readonly options: TimelineOptions,
    private readonly stepper: Stepper,
  ) {}

  get canReplay(): boolean {
    return this.begun && this.recording !== undefined;
  }

  locate(): StepInputs {
    const { now, options } = this;
    const hasMoved = !!options.locate && options.locate(this.found) !== false;
    if (hasMoved || options.locateSpace || this.scale !== now.scale) {
      options.locateSpace?.(foundSpace);
      now.moveTo(scaled.copy(this.found).scaleBy(this.scale), options.locateSpace ? foundSpace : scaled, this.scale);
    }
    if (this.measuresDistance) now.distance = (options.distanceTo?.(now.effect) ?? 0) / now.scale;
    return now;
  }

  /** Does something now, and again at this step of every replay. */
  perform(action: () => void): void {
    this.recording?.addAction(this.clock.steps, action);
    action();
  }

  teleport(): void {
    const to = new StepInputs().copy(this.locate());
    this.frameStart.copy(to);
    this.world.settle();
    this.perform(() => this.stepped.copy(to));
  }

  /** Back to step 0, with nothing recorded. */
  forget(stepSeconds: number): void {
    this.rewind(stepSeconds);
    this.begun = false;
    this.recording = this.options.record ? new Recording() : undefined;
  }

  seek(target: number): void {
    if (target < this.clock.steps || this.isEdited) {
      this.rewind(this.clock.stepSeconds);
      this.recording?.replayActions(0);
    }
    while (this.clock.steps < target)
      this.step(
        this.recording?.moveOf(this.clock.steps) ?? this.stepped,
        this.recording?.worldMoves.get(this.clock.steps),
      );
    this.world.settle();
    this.clock.dropRemainder();
    this.frameStart.copy(this.stepped);
  }

  /** Along the path to where it was last located. */
  advance(frameSeconds: number, speed: number): void {
    if (this.paused || !this.begun) return;
    const seconds = frameSeconds * speed;
    this.clock.feed(seconds);
    if (seconds > 0) this.world.beginFrame(frameSeconds);
    while (this.clock.stepDue && !this.paused) {
      const passed = 1 - this.clock.takeStep() / seconds;
      const share = passed > 0 ? Math.min(passed, 1) : 0;
      const moves = this.world.step(share);
      this.next.blend(this.frameStart, this.now, share);
      this.recording?.setMove(this.clock.steps, this.stepped, this.next, moves);
      this.step(this.next, moves);
      this.stepper.afterLiveStep();
    }
    this.frameStart.copy(this.now);
  }

  private rewind(stepSeconds: number): void {
    this.clock = new Clock(stepSeconds);
    this.isEdited = false;
    this.stepper.rewind();
  }

  private step(to: StepInputs, moves: WorldMoves | undefined): void {
    const stamp = ++this.clock.steps;
    this.stepper.step(this.stepped, to, stamp, moves);
    this.stepped.copy(to);
    this.recording?.replayActions(stamp);
  }
}
