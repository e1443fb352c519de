import type { Forecast } from '../compiler/forecast/forecast';
import { type ForceField, strongestPull } from '../stack/world';
import type { EmitParams } from './emit-params';
import { moment, type Path } from './path';
import type { EffectPlan } from './plan/effect-plan';
import { instanceRows } from './rows';
import { type StepInputs, stored } from './step-inputs';

const path = 0;
const largestScale = 1;
/** 1 over the smallest scale. */
const smallness = 2;
const speed = 3;
const flow = 4;
const force = 5;
const figures = 6;

/** Those figures for two spells of the forecast's memory: the one in hand, and then the one before. */
const spells = instanceRows.column(2 * figures);
const spellSeconds = instanceRows.column();
/** For so many seconds, particles may be alive that the forecast does not cover. */
const unsure = instanceRows.column();
const emittedByHand = instanceRows.column();
const sinceEdit = instanceRows.column();

/** What has been done to an effect within the lifetime of its particles, which its forecast cannot know. */
export class RecentPast {
  private readonly row: number;
  /** Covers the settings of every particle that may be alive, while some are from before an edit. */
  private edited: Forecast | undefined = undefined;

  /** Some system emits from the game's own meshes, which may be anywhere. */
  private hasGameBirths = false;

  /** `owner` keeps the row in use. */
  constructor(
    private plan: EffectPlan,
    readonly owner: Path,
  ) {
    this.row = owner.row;
  }

  get forecast(): Forecast {
    return this.edited ?? this.plan.forecast;
  }

  /** The most that emission has been multiplied by. What a game emits by hand has no such limit. */
  get flow(): number {
    return instanceRows.numbers[this.row + emittedByHand] > 0 ? Infinity : this.greatest(flow);
  }

  /** The living have some values from before an edit and some from after it. */
  take(plan: EffectPlan): void {
    if (plan === this.plan) return;
    const { forecast } = this;
    this.plan = plan;
    this.noteEdit(forecast.after(plan.all, plan.wiring, plan.step));
    if (!this.edited) this.doubt(Math.max(forecast.memory, plan.forecast.memory));
  }

  noteEdit(covering: Forecast | undefined): void {
    this.edited = covering;
    instanceRows.numbers[this.row + sinceEdit] = 0;
  }

  /** For when nothing is alive. */
  reset(plan = this.plan): void {
    const { numbers } = instanceRows;
    for (let at = this.row + spells; at <= this.row + sinceEdit; at++) numbers[at] = 0;
    if (this.hasGameBirths) this.doubt(Infinity);
    this.plan = plan;
    this.edited = undefined;
  }

  doubt(seconds: number): void {
    this.atLeast(unsure, seconds);
  }

  noteGameBirths(hasSome: boolean): void {
    const { numbers } = instanceRows;
    if (hasSome) this.doubt(Infinity);
    // An `emit` may have left particles that last longer.
    else if (this.hasGameBirths)
      numbers[this.row + unsure] = Math.max(this.forecast.memory, numbers[this.row + emittedByHand]);
    this.hasGameBirths = hasSome;
  }

  noteMove(from: StepInputs, to: StepInputs): void {
    if (from.place !== to.place) instanceRows.numbers[this.row + spells + path] += to.effect.distanceTo(from.effect);
    this.atLeast(spells + largestScale, to.largest);
    this.atLeast(spells + smallness, 1 / to.smallest);
  }

  noteFlow(factor: number): void {
    this.atLeast(spells + flow, factor);
  }

  noteEmit({ position, velocity, startLifetime, startSize, startSize3D }: EmitParams): void {
    const seconds = startLifetime === undefined ? this.forecast.memory : Infinity;
    this.atLeast(emittedByHand, seconds);
    if ((position ?? velocity ?? startLifetime ?? startSize ?? startSize3D) !== undefined) this.doubt(seconds);
  }

  noteSpeed(metresPerSecond: number): void {
    this.atLeast(spells + speed, metresPerSecond);
  }

  /** The game's, for one step. */
  noteForces(fields: readonly ForceField[]): void {
    let pull = 0;
    for (let i = 0; i < fields.length; i++) pull += strongestPull(fields[i]);
    this.atLeast(spells + force, pull);
  }

  /** By one step. */
  age(): void {
    const { numbers } = instanceRows;
    const { row, edited } = this;
    const seconds = this.plan.step;
    numbers[row + unsure] -= seconds;
    numbers[row + emittedByHand] -= seconds;
    if (edited && (numbers[row + sinceEdit] += seconds) > edited.memory) this.edited = undefined;
    if ((numbers[row + spellSeconds] += seconds) <= this.forecast.memory) return;
    for (let at = row + spells; at < row + spells + figures; at++) {
      numbers[at + figures] = numbers[at];
      numbers[at] = 0;
    }
    numbers[row + spellSeconds] = 0;
  }

  /** Writes the sphere about the effect's origin that holds all that it shows. A returned fraction would be garbage. */
  enclose(into: { x: number; y: number; z: number; radius: number }): void {
    const { numbers } = instanceRows;
    const { row } = this;
    const [now, stepped] = [row + moment.now, row + moment.stepped];
    const { radius, staysBehind } = this.forecast;
    const x = (into.x = numbers[now + stored.pose]) - numbers[stepped + stored.pose];
    const y = (into.y = numbers[now + stored.pose + 1]) - numbers[stepped + stored.pose + 1];
    const z = (into.z = numbers[now + stored.pose + 2]) - numbers[stepped + stored.pose + 2];
    const largest = Math.max(this.greatest(largestScale), numbers[now + stored.largest]);
    const unevenness = largest * Math.max(this.greatest(smallness), 1 / numbers[now + stored.smallest]);
    const past = numbers[row + spells + path] + numbers[row + spells + figures + path];
    const travelled = staysBehind ? past + Math.sqrt(x * x + y * y + z * z) : 0;
    const own =
      radius[0] + radius[1] * this.greatest(speed) + (this.greatest(force) && radius[2] * this.greatest(force));
    const { parameters } = this.owner;
    const metres = own * Math.max(1, largest) * unevenness + travelled + (parameters ? parameters.reach : 0);
    into.radius = metres >= 0 && !(numbers[row + unsure] > 0) ? metres : Infinity;
  }

  private atLeast(column: number, value: number): void {
    const { numbers } = instanceRows;
    if (value > numbers[this.row + column]) numbers[this.row + column] = value;
  }

  private greatest(figure: number): number {
    const { numbers } = instanceRows;
    return Math.max(numbers[this.row + spells + figure], numbers[this.row + spells + figures + figure]);
  }
}
