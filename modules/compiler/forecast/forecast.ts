/** What can be told of an effect before it plays: how far it reaches, how long it lingers, and how much it holds. */
import { isAlike } from '../../base/is-alike';
import type { PlacedSystem } from '../../format/effect';
import type { Wiring } from '../../format/wiring';
import { boundsOf, type Span, type SystemBounds, widest } from './bounds';
import { Envelope, known } from './envelope';
import { peaksOf } from './peaks';

/** Whether what is known of one system's particles holds where the other stands. */
function standsAlike(a: PlacedSystem, b: PlacedSystem): boolean {
  return (
    a === b ||
    (isAlike(a.system.transform, b.system.transform) &&
      (a.ancestors === b.ancestors ||
        a.ancestors.every(({ transform }, i) => isAlike(transform, b.ancestors[i].transform))))
  );
}

export class Forecast {
  /** From the effect's origin, at a scale of 1. */
  readonly radius: Span;
  readonly staysBehind: boolean = false;
  readonly isSwept: boolean = false;
  /** The greatest `minParticleSize`. */
  readonly screenShare: number = 0;
  /** Seconds after a birth by which it, its trail and all that it spawned are gone. */
  readonly memory: number = 0;
  readonly bounds: SystemBounds[] = [];
  counted?: { readonly peaks: readonly number[]; readonly peak: number };

  /** With `earlier`, which has the same wiring, it also covers particles that have lived under those settings. */
  constructor(
    public all: readonly PlacedSystem[],
    private readonly wiring: Wiring,
    private readonly step: number,
    earlier?: Forecast,
    readonly envelopes = all.map(({ system }, i): Envelope => Envelope.of(system, step, earlier?.envelopes[i])),
  ) {
    const { bounds } = this;
    const memories: number[] = [];
    let isSame = !!earlier;
    for (let turn = 0; turn < all.length; turn++) {
      const index = wiring.inTurn[turn];
      const envelope = this.envelopes[index];
      const sources = wiring.sources[index];
      let isKnown = !!earlier?.envelopes[index].equals(envelope);
      let inherited = 0;
      for (let i = 0; i < sources.length; i++) {
        const { owner } = sources[i];
        isKnown &&= bounds[owner] === earlier!.bounds[owner];
        inherited = Math.max(inherited, memories[owner]);
      }
      bounds[index] = isKnown ? earlier!.bounds[index] : this.boundsOf(index);
      isSame &&= isKnown;
      memories[index] = envelope.memory + inherited;
      this.memory = Math.max(this.memory, memories[index]);
      this.screenShare = Math.max(this.screenShare, envelope.screenShare);
      this.staysBehind ||= bounds[index].staysBehind;
      this.isSwept ||= bounds[index].isSwept;
    }
    this.radius = isSame ? earlier!.radius : (widest(bounds.map(({ shown }) => shown)).map(known) as never);
  }

  /** For each system, the most particles alive at once, apart from those of `emit`. */
  get peaks(): readonly number[] {
    return this.counts.peaks;
  }

  get peak(): number {
    return this.counts.peak;
  }

  /**
   * For the particles that are alive after an edit, or with `forgets`, only for those of the new settings. There is none if
   * it has moved systems or linked them anew.
   */
  after(all: readonly PlacedSystem[], wiring: Wiring, step: number, forgets?: boolean): Forecast | undefined {
    const holds =
      wiring === this.wiring && step === this.step && all.every((placed, i) => standsAlike(placed, this.all[i]));
    const afresh = ({ system }: PlacedSystem, i: number): Envelope =>
      system === this.all[i].system ? this.envelopes[i] : Envelope.of(system, step);
    return holds ? new Forecast(all, wiring, step, this, forgets ? all.map(afresh) : undefined) : undefined;
  }

  private boundsOf(index: number): SystemBounds {
    const { all } = this;
    const sources = this.wiring.sources[index];
    const inheritsSize = sources.some(({ owner, entry }) =>
      all[owner].system.subEmitters.subEmitters[entry].properties.includes('size'),
    );
    const parents = sources.map(({ owner }) => this.bounds[owner]);
    return boundsOf(all[index], this.envelopes[index], parents, inheritsSize);
  }

  private get counts(): NonNullable<Forecast['counted']> {
    if (this.counted) return this.counted;
    const peaks = peaksOf(this.all, this.wiring, this.step);
    return (this.counted = { peaks, peak: peaks.reduce((sum, peak) => sum + peak, 0) });
  }
}
