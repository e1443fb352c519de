import { type Effect, effectFields } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';
import { Store } from '../../document/store';

/** Short enough to read off the screen and type. */
const seedsOffered = 100_000;

function seedOtherThan(seed: number): number {
  return (seed + 1 + Math.floor(Math.random() * (seedsOffered - 1))) % seedsOffered;
}

/** Locked, the preview plays the document's seed. Unlocked, each restart tries another, and the document keeps its own. */
export class Seed extends Store {
  locked = true;
  private trial: { seed: number; inPlaceOf: number } | undefined;

  constructor(private readonly document: EffectDocument) {
    super();
  }

  /** The one on show. */
  get value(): number {
    return this.trial?.seed ?? this.document.effect.seed;
  }

  toggleLock(): void {
    this.locked = !this.locked;
    this.trial = undefined;
    this.changed();
  }

  /** An edit of the document. */
  reroll(): void {
    this.document.setField(['seed'], effectFields.seed, seedOtherThan(this.document.effect.seed));
  }

  restarted(): void {
    if (!this.locked) this.trial = { seed: seedOtherThan(this.value), inPlaceOf: this.document.effect.seed };
  }

  /** A seed that is typed, rerolled or loaded shows at once. */
  documentChanged(isLoad: boolean): void {
    if (isLoad || this.trial?.inPlaceOf !== this.document.effect.seed) this.trial = undefined;
  }

  applyTo(effect: Effect): Effect {
    return this.value === effect.seed ? effect : { ...effect, seed: this.value };
  }
}
