import { type ForceField, strongestPull } from '../stack/world';
import type { EmitParams } from './emit-params';
import type { EffectPlan } from './plan/effect-plan';
import type { StepInputs } from './step-inputs';
import type { Forecast } from '../compiler/forecast/forecast';

const path = 0;
const largestScale = 1;
/** 1 over the smallest scale. */
const smallness = 2;
const speed = 3;
const flow = 4;
const force = 5;
const figures = 6;

/** What has been done to an effect within the lifetime of its particles, which its forecast cannot know. */
export class RecentPast {
  /** Two spells of the forecast's memory: the one in hand, and then the one before. */
  private readonly spells = Array<number>(2 * figures).fill(0);
  private seconds = 0;
  /** For so many seconds, particles may be alive that the forecast does not cover. */
  private unsure = 0;
  private emittedByHand = 0;

  /** Covers the settings of every particle that may be alive, while some are from before an edit. */
  private edited: Forecast | undefined = undefined;
  private editedFor = 0;

  constructor(private plan: EffectPlan) {}

  get forecast(): Forecast {
    return this.edited ?? this.plan.forecast;
  }

  /** The living have some values from before an edit and some from after it. */
  take(plan: EffectPlan): void {
    if (plan === this.plan) return;
    const { forecast } = this;
    this.plan = plan;
    this.edited = forecast.after(plan.all, plan.wiring, plan.step);
    if (this.edited) this.editedFor = 0;
    else this.doubt(Math.max(forecast.memory, plan.forecast.memory));
  }

  /** The most that emission has been multiplied by. What a game emits by hand has no such limit. */
  get flow(): number {
    return this.emittedByHand > 0 ? Infinity : this.greatest(flow);
  }

  /** For when nothing is alive. */
  reset(): void {
    this.spells.fill(0);
    this.seconds = this.unsure = this.emittedByHand = 0;
    this.edited = undefined;
  }

  doubt(seconds: number): void {
    this.unsure = Math.max(this.unsure, seconds);
  }

  noteMove(from: StepInputs, to: StepInputs): void {
    this.spells[path] += to.distanceTo(from);
    this.raise(largestScale, to.largest);
    this.raise(smallness, 1 / to.smallest);
  }

  noteFlow(factor: number): void {
    this.raise(flow, factor);
  }

  noteEmit({ position, velocity, startLifetime, startSize, startSize3D }: EmitParams): void {
    const seconds = startLifetime === undefined ? this.forecast.memory : Infinity;
    this.emittedByHand = Math.max(this.emittedByHand, seconds);
    if ((position ?? velocity ?? startLifetime ?? startSize ?? startSize3D) !== undefined) this.doubt(seconds);
  }

  noteSpeed(metresPerSecond: number): void {
    this.raise(speed, metresPerSecond);
  }

  /** The game's, for one step. */
  noteForces(fields: readonly ForceField[]): void {
    let pull = 0;
    for (let i = 0; i < fields.length; i++) pull += strongestPull(fields[i]);
    this.raise(force, pull);
  }

  age(seconds: number): void {
    this.unsure -= seconds;
    this.emittedByHand -= seconds;
    if (this.edited && (this.editedFor += seconds) > this.edited.memory) this.edited = undefined;
    if ((this.seconds += seconds) <= this.forecast.memory) return;
    this.spells.copyWithin(figures, 0, figures).fill(0, 0, figures);
    this.seconds = 0;
  }

  /** Of a sphere about the effect's origin that holds all that it shows. `stepped` is where its last step ended. */
  radiusAt(now: StepInputs, stepped: StepInputs): number {
    if (this.unsure > 0) return Infinity;
    const { radius, staysBehind } = this.forecast;
    const largest = Math.max(this.greatest(largestScale), now.largest);
    const unevenness = largest * Math.max(this.greatest(smallness), 1 / now.smallest);
    const travelled = staysBehind ? this.spells[path] + this.spells[figures + path] + now.distanceTo(stepped) : 0;
    const own =
      radius[0] + radius[1] * this.greatest(speed) + (this.greatest(force) && radius[2] * this.greatest(force));
    const metres = own * Math.max(1, largest) * unevenness + travelled;
    return metres >= 0 ? metres : Infinity;
  }

  private raise(figure: number, value: number): void {
    if (value > this.spells[figure]) this.spells[figure] = value;
  }

  private greatest(figure: number): number {
    return Math.max(this.spells[figure], this.spells[figures + figure]);
  }
}
