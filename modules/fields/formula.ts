/** What is known of an expression or a script once it has been checked against its effect's parameters. */
import { limits } from '../base/limits';
import type { Pose } from '../base/pose';
import type { ExpressionValue, Gradient, Range, Rgba } from './values';

type When = 'stepped' | 'now';

/** What an expression sees on the host. */
export interface HostMoment {
  readonly time: number;
  /** Of the step. */
  readonly seconds: number;
  /** It is the moment of a frame, which may have newer values than the last step. */
  readonly isDrawn?: boolean;
  /** The emitter's, within the effect. */
  readonly emitterPose: Pose;
  readonly effectPose: Pose;
  readonly parameters?: {
    number(name: string, at: When): number;
    color(name: string, at: When, into: Float64Array): void;
    gradient(name: string, at: When): Gradient;
    pathLength(name: string, at: When): number;
    point(name: string, at: When, effectPose: Pose, into: Float64Array, index?: number): void;
  };
}

export interface Formula {
  /** It never leaves this, whatever values the parameters are given. */
  readonly range: Range<number>;
  /** For one random draw, nothing but `t` changes it. */
  readonly followsT: boolean;
  /** The parts of the value, until the next call. With no `moment`, parameters have their defaults. */
  evaluate(t: number, random: number, moment?: HostMoment): Float64Array;
  /** Of a colour over `t`, with so many keys unless it is just a gradient's name. */
  gradient(keys: number, moment?: HostMoment): Gradient;
}

export interface ScriptFacts {
  /** It moves or sizes particles. */
  readonly needsBounds: boolean;
  /** In seconds, given the longest that other modules give. */
  longestLife(before: number): number;
}

/**
 * `linkExpressions` fills these in, so that a value can be asked for its range wherever it goes. An entry never changes:
 * with other parameters, the effect gets a copy of the value.
 */
export const formulas = new WeakMap<ExpressionValue, Formula>();
/** By the settings of the Script module. */
export const scriptFacts = new WeakMap<object, readonly ScriptFacts[]>();

/** With no `moment`, parameters have their defaults. */
export function colorOf(value: Rgba | ExpressionValue, moment?: HostMoment): Rgba {
  return 'expression' in value ? ([...formulas.get(value)!.evaluate(0, 0, moment)] as never) : value;
}

/** Of one that has not been checked, nothing is known. */
export function rangeOfExpression(value: ExpressionValue): Range<number> {
  return formulas.get(value)?.range ?? { min: -limits.magnitude, max: limits.magnitude };
}
