import type { EffectSimulation } from '../../simulation/effect-simulation';
import { type Budget, Claim } from '../budget';

/** One instance's dealings with the scene's particle budget. */
export class BudgetShare {
  private claim = new Claim();

  constructor(
    private readonly budget: Budget,
    private readonly simulation: EffectSimulation,
  ) {}

  /** Gives the share of a need that is allowed now, for a prewarm, which cannot wait for the next frame's. */
  admit(need: number): number {
    const { claim, budget } = this;
    if (!budget.isOn) return 1;
    claim.need = need;
    claim.memory = this.simulation.bounds.forecast.memory;
    budget.admit(claim);
    return claim.share;
  }

  /** Before the budget is shared out. */
  renew(isAsleep: boolean): void {
    const { simulation, claim } = this;
    claim.need = simulation.bounds.need;
    claim.memory = simulation.bounds.forecast.memory;
    claim.pace = isAsleep ? 0 : simulation.frame.pace;
    this.budget.renew(claim);
  }

  /** After it is. */
  apply(): void {
    if (!this.budget.isOn) {
      this.simulation.bounds.allowance = 1;
      this.claim.need = 0;
    } else if (this.claim.need > 0) this.simulation.bounds.allowance = this.claim.share;
  }

  /** The budget holds the old claim until its particles must be dead. */
  end(): void {
    if (!this.budget.hasBeenOn) return;
    const { claim } = this;
    claim.need = 0;
    claim.pace ||= 1;
    // Particles that never die by themselves go with the instance.
    if (claim.memory === Infinity) claim.memory = 0;
    this.claim = new Claim();
  }
}
