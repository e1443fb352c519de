/** What a module can do to a particle at the most, from its settings alone. Bounds and lifetimes are worked out from these. */

/** From a particle's centre to the edge of something that it shows: metres + size × its size + speed × its speed. */
export interface Margin {
  readonly metres?: number;
  readonly size?: number;
  readonly speed?: number;
}

/**
 * Upper limits at a scale of 1. Each module that is on widens one of its own, and those are then added up or multiplied.
 * What cannot be foretold is `Infinity`.
 */
export class Reach {
  /** Metres from the emitter at which a particle can be born, or be put. */
  distance = 0;
  /** Likewise, for each metre of its size. */
  distancePerSize = 0;
  /** m/s at birth. */
  speed = 0;
  /** m/s². */
  acceleration = 0;
  /** m²/s³: how fast the square of the speed can grow, apart from that acceleration. */
  power = 0;
  /** The share of the game's force fields that it feels. */
  worldForce = 0;
  /** m/s of animated velocity. */
  drift = 0;
  /** The share of its emitter's velocity that it takes, if it leaves the emitter. */
  inherited = 0;
  /** Metres from the emitter within which the artist says that all of it stays. Above 0, it stands for all the rest. */
  stated = 0;
  /** Multiplies all movement. */
  speedFactor = 1;
  /** Metres. Each module multiplies it. */
  size = 1;
  readonly margins: Margin[] = [];
  /** Radians a second about the emitter, so its speed grows with its distance. */
  orbits = 0;
  /** It moves particles at a speed that cannot be foretold, though where they get to can. */
  hasAnySpeed = false;
  /** Multiplies `drift`, where something can hand the animated velocity over to the lasting one. */
  driftGain = 1;
  /** Speed above `limit` dies away as e^(−t / seconds). */
  brake?: { readonly limit: number; readonly seconds: number };
  /** Something that it shows stays in the world as the effect moves on. */
  staysBehind = false;
  /** The effect's own moves can throw it, unless it rides on the emitter. */
  isSwept = false;
}

/** Upper limits, in the system's own seconds. */
export interface Lifetime {
  /** From a birth to the end of the particle's curves. */
  seconds: number;
  /** It stays after that, until it is replaced. */
  isKept: boolean;
  /** How long what it leaves behind outlasts it, as a share of `seconds`. */
  afterglow: number;
  /** That share is multiplied by its size. */
  isAfterglowSized: boolean;
}

/** The `reach` of a module that neither moves nor grows a particle, nor shows anything beyond it. */
export function addsNoReach(): void {}
