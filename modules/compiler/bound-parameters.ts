/** Gives each parameter that a system reads a place after the fixed slots, and reads it there. */
import type { Address } from '../../shaders/language/kernel';
import { type Float, type Int, int } from '../../shaders/language/scalars';
import { broadcast, type Vec3, vec4, type Vec4 } from '../../shaders/language/vectors';
import { memoized } from '../base/memoized';
import type { Parameter, ParameterType } from '../fields/parameters';
import type { System } from '../format/effect';
import type { KernelParameters } from '../stack/parameter-readers';
import { parameters } from '../stack/slots';
import { moduleNames } from '../stack/stack';
import { tableWords } from './parameter-block';
import { gradientAt } from './tables';

/** Where it is at the end of the step, and then at the start. */
export const pointWords = 6;

/** A path has its length, and the offset of its points. */
const wordsOf: Record<ParameterType, number> = {
  number: 1,
  color: 4,
  gradient: 2 * tableWords,
  point: pointWords,
  path: 2,
};

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
}

const wordsIn = memoized((settings: object) => new Set(textsIn(settings).join(' ').match(/\w+/g)));

/** Those whose names occur in the texts of its settings, be those names, expressions or scripts. */
export function parametersReadBy(
  system: System,
  linked: readonly (System | undefined)[],
  all: readonly Parameter[],
): Parameter[] {
  const modules = [
    ...moduleNames.map((name) => system[name]),
    ...linked.flatMap((child) => (child ? [child.main, child.emission] : [])),
  ];
  return all.filter(({ name }) => modules.some((settings) => settings.enabled && wordsIn(settings).has(name)));
}

function pointAt(at: Address, fraction: Float | undefined): Vec3 {
  const end = at.load(broadcast(0));
  return fraction ? at.load(broadcast(0), 3).lerp(end, fraction) : end;
}

export class BoundParameters implements KernelParameters {
  readonly slots: readonly { readonly name: string; readonly type: ParameterType; readonly word: number }[];

  /** The first word after them. */
  readonly end: number;

  constructor(declared: readonly Parameter[], start: number) {
    let end = start;
    this.slots = declared.map(({ name, type }) => ({ name, type, word: (end += wordsOf[type]) - wordsOf[type] }));
    this.end = end;
  }

  typeOf(name: string): ParameterType | undefined {
    return this.slots.find((slot) => slot.name === name)?.type;
  }

  number(name: string): Float {
    return this.address(name, 'number').float();
  }

  color(name: string): Vec4 {
    return this.address(name, 'color').load(vec4(broadcast(0), 0));
  }

  gradient(name: string, time: Float): Vec4 {
    return gradientAt(this.address(name, 'gradient'), time, parameters);
  }

  point(name: string, fraction?: Float): Vec3 {
    return pointAt(this.address(name, 'point'), fraction);
  }

  pathLength(name: string): Int {
    return this.typeOf(name) === 'point' ? int(1) : this.address(name, 'path').int();
  }

  pathPoint(name: string, index: Int, fraction?: Float): Vec3 {
    if (this.typeOf(name) === 'point') return this.point(name, fraction);
    const path = this.address(name, 'path');
    const last = path.int().sub(1);
    const clamped = index.less(0).select(int(0), index.greater(last).select(last, index));
    return pointAt(parameters.plus(path.int(1)).plus(clamped.mul(pointWords)), fraction);
  }

  private address(name: string, type: ParameterType): Address {
    const slot = this.slots.find((each) => each.name === name && each.type === type);
    if (!slot) throw new Error(`The system reads no ${type} parameter named "${name}".`);
    return parameters.plus(slot.word);
  }
}
