import type { WorldMoves } from '../stack/world';
import { stepsIn } from './clock';
import { MovingWorld } from './moving-world';
import { moment, Path, type PathOptions } from './path';
import { Recording } from './recording';
import { instanceRows } from './rows';
import { StepInputs, stored } from './step-inputs';

export interface TimelineOptions extends PathOptions {
  /** Keep every call and move by step, so that `seek` replays them. */
  readonly record?: boolean;
}

/** One step of one instance. */
export class Step {
  readonly from = new StepInputs();
  readonly to = new StepInputs();
  /** The first after a restart is 1. */
  stamp = 0;
  moves: WorldMoves | undefined = undefined;
}

const stepSeconds = instanceRows.column();
/** Fed in beyond the last whole step. */
const remainder = instanceRows.column();
/** Of the frame in hand, on the effect's clock. */
const frameSeconds = instanceRows.column();

/** Turns frames of any length into fixed steps along the effect's path, and replays them. */
export class Timeline extends Path {
  steps = 0;
  paused = false;
  /** The clock waits for the first `play` or `emit`. */
  begun = false;
  /** Such a call has had its turn, since the recording began. */
  hasPlayed = false;
  /** The state differs from what replaying to this step would give. */
  isEdited = false;
  /** There once a game has given it lists. */
  world: MovingWorld | undefined = undefined;
  /** A clock that was set shows its state as it is; one that is fed time shows a moment between two states. */
  private smoothing = false;
  private recording: Recording | undefined = undefined;
  private readonly records: boolean;

  constructor(options: TimelineOptions) {
    super(options);
    this.records = !!options.record;
  }

  get canReplay(): boolean {
    return this.hasPlayed && this.recording !== undefined;
  }

  /** How many steps the drawn moment lies behind the state. */
  get lag(): number {
    const { numbers } = instanceRows;
    return this.smoothing ? Math.min(1 - numbers[this.row + remainder] / numbers[this.row + stepSeconds], 1) : 0;
  }

  /** Nothing that its steps take from outside is changing. */
  get isSteady(): boolean {
    const { numbers } = instanceRows;
    const hasArrived =
      numbers[this.row + moment.stepped + stored.place] === numbers[this.row + moment.now + stored.place];
    return (
      this.standsStill &&
      hasArrived &&
      !this.measuresDistance &&
      !this.world &&
      !this.recording &&
      this.parameters?.isSteady !== false
    );
  }

  get isStepDue(): boolean {
    const { numbers } = instanceRows;
    return (
      stepsIn(numbers[this.row + remainder], numbers[this.row + stepSeconds]) > 0 && (!this.paused || this.isInPast)
    );
  }

  /** Where it stands now. It is a copy only if a replay will need it. */
  keep(): StepInputs {
    this.locate();
    if (this.recording && this.parameters) this.perform(this.parameters.keep().restore);
    return this.recording ? this.now.clone() : this.now;
  }

  /** Does something now, and again at this step of every replay. */
  perform(action: () => void): void {
    this.recording?.addAction(this.steps, action);
    action();
  }

  /** The game's lists, which get there over the next frame. */
  aimWorld(lists: MovingWorld['lists'], isEmpty: boolean): void {
    if (!isEmpty) this.world ??= new MovingWorld();
    if (this.world) this.world.lists = lists;
  }

  /** The next frame's path starts where it was last located. */
  breakPath(): void {
    this.startFrameAt(this.now);
    this.parameters?.startFrameAt('now');
    this.world?.settle();
  }

  rewind(seconds: number): void {
    instanceRows.numbers[this.row + stepSeconds] = seconds;
    this.steps = 0;
    this.isEdited = false;
    this.dropRemainder();
  }

  /** Drops what has been recorded. */
  forget(): void {
    this.hasPlayed = false;
    this.recording = this.records ? new Recording() : undefined;
  }

  /** Its steps follow the path to where it was last located. */
  beginFrame(sceneSeconds: number, speed: number): void {
    const { numbers } = instanceRows;
    const seconds = (numbers[this.row + frameSeconds] = sceneSeconds * speed);
    numbers[this.row + remainder] += seconds;
    if (seconds <= 0) return;
    this.smoothing = true;
    this.world?.beginFrame(sceneSeconds);
  }

  endFrame(): void {
    if (!this.standsStill || this.measuresDistance) this.startFrameAt(this.now);
    this.parameters?.startFrameAt('now');
  }

  /** Finds the frame's next step. */
  beginStep(step: Step): void {
    const { numbers } = instanceRows;
    const { row } = this;
    const passed = 1 - (numbers[row + remainder] -= numbers[row + stepSeconds]) / numbers[row + frameSeconds];
    const share = passed > 0 ? Math.min(passed, 1) : 0;
    step.moves = this.world?.step(share);
    this.load(moment.stepped, step.from);
    this.along(share, step.to);
    this.recording?.setMove(this.steps, step.from, step.to, step.moves);
    step.stamp = ++this.steps;
    this.stepped = step.to;
    this.parameters?.step(share);
  }

  /** Finds the next step as it was recorded. */
  beginReplayedStep(step: Step): void {
    const { recording } = this;
    this.smoothing = false;
    this.load(moment.stepped, step.from);
    this.stepped = step.to.copy(recording?.moveOf(this.steps) ?? step.from);
    step.moves = recording?.worldMoves.get(this.steps);
    step.stamp = ++this.steps;
    this.parameters?.step(undefined);
  }

  /** Those that were recorded at the present step. */
  replayActions(): void {
    this.recording?.replayActions(this.steps);
  }

  endSeek(): void {
    this.world?.settle();
    this.dropRemainder();
    this.startFrameAt(this.stepped);
    this.parameters?.startFrameAt('stepped');
  }

  private dropRemainder(): void {
    instanceRows.numbers[this.row + remainder] = 0;
    this.smoothing = false;
  }
}
