import { checkSystems } from '../format/check';
import { type Effect, mapSystems, type PlacedSystem, type System } from '../format/effect';
import { linksOf, parentsFirst } from '../format/links';
import { EffectPlan } from './plan/effect-plan';
import type { PlacementOptions } from './plan/placement';

/** One instance's effect and its plan, with every edit that has been asked for. */
export class EditedEffect {
  plan: EffectPlan;
  /** The plan that `given` has the systems of. Others may hold it, and so only what differs from it is written in place. */
  givenPlan: EffectPlan;
  /** While writes wait for their code, which no plan can be made without: how many, and the systems that they will give. */
  held: { count: number; all: readonly PlacedSystem[] } | undefined = undefined;

  /** `given` lacks what has been written to its systems since. */
  constructor(
    public given: Effect,
    private options: PlacementOptions,
  ) {
    this.plan = this.givenPlan = EffectPlan.of(given, options);
  }

  get effect(): Effect {
    this.share();
    return this.given;
  }

  /** The plan, for one that keeps it: no later write changes it. */
  share(): EffectPlan {
    const { plan } = this;
    let index = 0;
    if (plan !== this.givenPlan) this.given = mapSystems(this.given, () => plan.systems[index++].system);
    return (this.givenPlan = plan);
  }

  /** With the writes that are held. */
  systemAt(index: number): System {
    return (this.held ?? this.plan).all[index].system;
  }

  planFor(effect: Effect): EffectPlan {
    const { systems, step, parameters } = this.given;
    const isGiven = effect.systems === systems && effect.step === step && effect.parameters === parameters;
    return isGiven ? this.givenPlan : EffectPlan.of(effect, this.options, this.share());
  }

  /** Says whether that is a change. */
  replace(effect: Effect, plan = this.planFor(effect)): boolean {
    const isChange = effect !== this.given || plan !== this.plan;
    this.plan = this.givenPlan = plan;
    this.given = effect;
    this.held = undefined;
    return isChange;
  }

  /** Says whether that is a change. */
  takeDevice(device: GPUDevice | undefined): boolean {
    if (device === this.options.device) return false;
    const { effect } = this;
    this.plan = this.givenPlan = EffectPlan.of(effect, (this.options = { ...this.options, device }));
    return true;
  }

  /** Throws a `FieldError` if the effect would pass a limit. */
  replaceSystem(index: number, system: System): void {
    this.plan = this.plan.with(index, system, this.given);
  }

  /** Throws what `replaceSystem` would. */
  hold(index: number, system: System): void {
    const before = (this.held ?? this.plan).all;
    const all = before.with(index, { ...before[index], system });
    checkSystems(all, this.given, before);
    parentsFirst(all, linksOf(all));
    this.held = { all, count: (this.held?.count ?? 0) + 1 };
  }

  /** Call it when a held write has its turn. */
  release(): void {
    if (--this.held!.count === 0) this.held = undefined;
  }
}
