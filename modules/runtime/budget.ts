/**
 * Shares a number of particles among effects. It goes by their forecasts and never by counts, which the GPU reports late,
 * so both back ends are thinned alike.
 */

/** One play of one effect. It outlasts the play until its particles must be dead. */
export class Claim {
  /** The most particles that it would have alive if it were not thinned, or 0 once it will emit no more. */
  need = 0;
  /** How many seconds its particles last, and how many of those pass in each of the scene's. */
  memory = 0;
  pace = 1;
  /** The share of its need that it may have. */
  share = 1;
  /** The most that it asked for and was given, in this spell of its memory and in the one before. */
  private readonly asked = [0, 0];
  private readonly given = [0, 0];
  private seconds = 0;

  get wanted(): number {
    return Math.max(this.need, this.asked[0], this.asked[1]);
  }

  /** No more of its particles than this are alive. */
  get held(): number {
    return Math.max(this.given[0], this.given[1]);
  }

  grant(share: number): void {
    this.share = share;
    // Spells stand still while it emits no less than ever, so that a one-shot is let go as soon as it can be.
    if (this.need > 0 && this.need * share >= this.held && this.need >= this.wanted) {
      this.asked[0] = this.given[0] = this.seconds = 0;
      this.asked[1] = this.need;
      this.given[1] = this.need * share;
    } else {
      this.asked[0] = Math.max(this.asked[0], this.need);
      this.given[0] = Math.max(this.given[0], this.need * share);
    }
  }

  age(seconds: number): void {
    if ((this.seconds += seconds * this.pace) <= this.memory) return;
    this.asked[1] = this.asked[0];
    this.given[1] = this.given[0];
    this.asked[0] = this.given[0] = this.seconds = 0;
  }
}

/** A burst is never thinned to nothing by a share above 0, so an effect that finds no room still shows. */
const leastShare = 1e-9;

export class Budget {
  particles = Infinity;
  hasBeenOn = false;
  /** What each effect gets if there is room, as of the last frame. */
  private fairShare = 1;
  private free = Infinity;
  private readonly claims = new Set<Claim>();

  get isOn(): boolean {
    return this.particles < Infinity;
  }

  /** Call it in each frame in which the claim's owner lives. */
  renew(claim: Claim): void {
    if (claim.need > 0) this.claims.add(claim);
  }

  /** Gives a claim its share between two frames, from what is left. */
  admit(claim: Claim): void {
    this.renew(claim);
    this.serve(claim);
  }

  limitTo(particles: number): void {
    this.particles = particles;
    this.hasBeenOn ||= this.isOn;
    this.allot(0);
  }

  /** Gives each claim its share for a frame of this length. */
  allot(seconds: number): void {
    let wanted = 0;
    this.free = this.particles;
    for (const claim of this.claims) {
      if (claim.wanted === 0) this.claims.delete(claim);
      wanted += claim.wanted;
      this.free -= claim.held;
    }
    this.fairShare = Math.max(wanted > this.particles ? this.particles / wanted : 1, leastShare);
    for (const claim of this.claims) {
      this.serve(claim);
      claim.age(seconds);
    }
  }

  private serve(claim: Claim): void {
    const { held, need } = claim;
    const room = held + Math.max(this.free, 0);
    claim.grant(need > 0 ? Math.max(Math.min(this.fairShare, room / need), leastShare) : 1);
    this.free -= claim.held - held;
  }
}
