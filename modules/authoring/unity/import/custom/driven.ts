/** A number of a shader that may change over a particle's life. */
import type { Bounds } from '../../../../fields/fields';
import type { MinMaxCurve } from '../../../../fields/values';
import { within } from '../../format/curves';

const lives = Array.from({ length: 65 }, (_, i) => i / 64);

/** The digits that an artist would type. */
export const rounded = (value: number): number => (Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(4)));

export interface Sample {
  readonly time: number;
  readonly values: readonly number[];
}

/** The few samples through which straight lines pass within `tolerance` of them all. */
export function simplified(samples: readonly Sample[], tolerance: number, most: number): Sample[] {
  const kept = [samples[0], samples.at(-1)!];
  const errorOf = ({ time, values }: Sample): number => {
    const next = Math.max(
      kept.findIndex((key) => key.time >= time),
      1,
    );
    const [from, to] = [kept[next - 1], kept[next]];
    const share = (time - from.time) / (to.time - from.time);
    return Math.max(...values.map((value, i) => Math.abs(from.values[i] * (1 - share) + to.values[i] * share - value)));
  };
  while (kept.length < most) {
    const errors = samples.map(errorOf);
    const worst = Math.max(...errors);
    if (!(worst > tolerance)) break;
    kept.push(samples[errors.indexOf(worst)]);
    kept.sort((a, b) => a.time - b.time);
  }
  return kept;
}

type Term = readonly [factor: number, expression: string];

export class Driven {
  private constructor(
    /** For a particle in the middle of every random range. */
    readonly at: (life: number) => number,
    /** Where it is a sum that an expression can spell. */
    private readonly sum?: { readonly constant: number; readonly terms: readonly Term[] },
  ) {}

  static of(value: number | Driven): Driven {
    return typeof value === 'number' ? new Driven(() => value, { constant: value, terms: [] }) : value;
  }

  static named(expression: string, at: (life: number) => number): Driven {
    return new Driven(at, { constant: 0, terms: [[1, expression]] });
  }

  static overLife(at: (life: number) => number): Driven {
    return new Driven(at);
  }

  get least(): number {
    return Math.min(...lives.map(this.at));
  }

  get most(): number {
    return Math.max(...lives.map(this.at));
  }

  get mean(): number {
    return lives.reduce((sum, life) => sum + this.at(life), 0) / lives.length;
  }

  get isConstant(): boolean {
    return this.sum ? this.sum.terms.length === 0 : this.most - this.least < 1e-5;
  }

  plus(value: number | Driven): Driven {
    const other = Driven.of(value);
    const [a, b] = [this, other].map((each) => (each.isConstant ? Driven.of(each.at(0)) : each).sum);
    const sum = a && b && { constant: a.constant + b.constant, terms: [...a.terms, ...b.terms] };
    return new Driven((life) => this.at(life) + other.at(life), sum);
  }

  times(value: number | Driven): Driven {
    const other = Driven.of(value);
    if (!other.isConstant)
      return this.isConstant ? other.times(this) : new Driven((life) => this.at(life) * other.at(life));
    const factor = other.at(0);
    const sum = this.sum && {
      constant: this.sum.constant * factor,
      terms: factor === 0 ? [] : this.sum.terms.map(([own, text]): Term => [own * factor, text]),
    };
    return new Driven((life) => this.at(life) * factor, sum);
  }

  map(change: (value: number) => number): Driven {
    return new Driven((life) => change(this.at(life)));
  }

  /** 1 minus it. */
  inverse(): Driven {
    return this.times(-1).plus(1);
  }

  keys(bounds: Bounds, most = 16): { time: number; value: number }[] {
    const samples = lives.map((time) => ({ time, values: [within(this.at(time), bounds, () => {})] }));
    const levels = samples.map(({ values }) => values[0]);
    const tolerance = 0.01 * (Math.max(...levels) - Math.min(...levels));
    return simplified(samples, tolerance, most).map(({ time, values }) => ({ time, value: rounded(values[0]) }));
  }

  /** An expression where it can be one, so that Custom Data goes on driving it. */
  toCurve(bounds: Bounds): MinMaxCurve {
    if (this.isConstant) return rounded(within(this.at(0), bounds, () => {}));
    const { constant, terms } = this.sum ?? { constant: NaN, terms: [] };
    if (![constant, ...terms.map(([factor]) => factor)].every((part) => Math.abs(part) < 1e6))
      return { curve: this.keys(bounds) };
    const parts = [
      ...(Math.abs(constant) > 1e-6 ? [`${rounded(constant)}`] : []),
      ...terms.map(([factor, text]) => `${rounded(factor)} * ${text}`.replace(/^(-?)1 \* /, '$1')),
    ];
    return { expression: parts.join(' + ').replaceAll('+ -', '- ') };
  }
}
