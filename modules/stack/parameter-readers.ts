/** How kernels and the host read an effect's parameters. */
import type { Float, Int } from '../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../shaders/language/vectors';
import type { Pose } from '../base/pose';
import type { ParameterType } from '../fields/parameters';
import type { Gradient } from '../fields/values';

/**
 * A step sees the values at its end, and a draw those of its frame. Points are in the world, measured from the origin.
 * A `fraction` gives one part of the way through the step.
 */
export interface KernelParameters {
  typeOf(name: string): ParameterType | undefined;
  number(name: string): Float;
  color(name: string): Vec4;
  gradient(name: string, time: Float): Vec4;
  point(name: string, fraction?: Float): Vec3;
  /** A point counts as a path of one. */
  pathLength(name: string): Int;
  /** The index is clamped. */
  pathPoint(name: string, index: Int, fraction?: Float): Vec3;
}

/** The start of the latest step, its end, and the drawn moment. */
export type ParameterMoment = 'previous' | 'stepped' | 'now';

export interface HostParameters {
  typeOf(name: string): ParameterType | undefined;
  number(name: string, at: ParameterMoment): number;
  color(name: string, at: ParameterMoment, into: Float64Array): void;
  gradient(name: string, at: ParameterMoment): Gradient;
  pathLength(name: string, at: ParameterMoment): number;
  /** In the world. A default rides on `effectPose`, which is the effect's at that moment. */
  point(name: string, at: ParameterMoment, effectPose: Pose, into: Float64Array, index?: number): void;
}
