/** The values that an effect leaves to the game, exactly as a `.vfx` file spells them. */
import type { Gradient, Rgba, Vector3 } from './values';

export interface ParameterValues {
  number: number;
  color: Rgba;
  gradient: Gradient;
  point: Vector3;
  path: readonly Vector3[];
}

export type ParameterType = keyof ParameterValues;
export type ParameterValue = ParameterValues[ParameterType];

interface Declared<Type extends ParameterType> {
  readonly name: string;
  readonly type: Type;
  /** Points are in the effect's space. */
  readonly default: ParameterValues[Type];
}

export interface NumberParameter extends Declared<'number'> {
  readonly min: number;
  readonly max: number;
}

/** An entry of the effect's `parameters`, with a `name`, a `type` and a `default`. */
export type Parameter =
  NumberParameter | Declared<'color'> | Declared<'gradient'> | Declared<'point'> | Declared<'path'>;

/** Other defaults for some of the parameters. */
export interface Variant {
  readonly name: string;
  readonly values: Readonly<Record<string, ParameterValue>>;
}
