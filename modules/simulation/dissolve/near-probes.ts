import { probeCount } from './grain';

/** The probes serve amounts this far on from their own, so they are picked only every few steps. */
const slack = 0.05;
/** For rounding. */
const margin = 0.001;

const found = new Uint16Array(probeCount);

/** The few probes that can be in the edge's band, in their order, so that a step need not look at the rest. */
export class NearProbes {
  probes = new Uint16Array(0);
  /** When each of them vanishes. */
  times = new Float32Array(0);
  private front?: object;
  private from = 0;

  /** `times` are those of all the probes under `front`. */
  moveTo(amount: number, width: number, front: object, times: Float32Array): this {
    const isFitted = front === this.front;
    if (isFitted && amount >= this.from && amount <= this.from + slack) return this;
    // An amount goes on falling if it has fallen.
    this.from = isFitted && amount < this.from ? amount - slack : amount;
    this.front = front;
    const [first, last] = [this.from - margin, this.from + slack + width + margin];
    let count = 0;
    for (let probe = 0; probe < probeCount; probe++) {
      found[count] = probe;
      count += Number(times[probe] >= first) & Number(times[probe] <= last);
    }
    this.probes = found.slice(0, count);
    this.times = new Float32Array(count);
    for (let i = 0; i < count; i++) this.times[i] = times[found[i]];
    return this;
  }
}
