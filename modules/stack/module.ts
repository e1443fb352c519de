/** What a module is, and what its behaviour can see and change. */
import { type Field, type Fields, type ListField, toggle, type Values } from '../fields/fields';
import type { Bool, Float, Int } from '../kernel/scalars';
import type { Vec3, Vec4 } from '../kernel/vectors';

export type Space = 'local' | 'world';

/** A curve or gradient field inside a kernel. Its random share is fixed for each particle's life. */
export interface Sampled<T> {
  at(time: Float): T;
  /** At the particle's age as a share of its lifetime. */
  overLife(): T;
  /** At the system's time as a share of its duration. */
  overLoop(): T;
}

interface InputKinds {
  number: Float;
  integer: Int;
  vector: Vec3;
  curve: Sampled<Float>;
  gradient: Sampled<Vec4>;
}

/** Numbers arrive as expressions and can change freely. Choices and toggles are plain values that shape the kernel. */
type InputOf<F extends Field> =
  F extends ListField<infer Item>
    ? readonly Inputs<Item>[]
    : F['kind'] extends keyof InputKinds
      ? InputKinds[F['kind']]
      : F['default'];

export type Inputs<F extends Fields> = { readonly [Name in keyof F]: InputOf<F[Name]> };

/** What every stage can see. */
export interface Context {
  /** In [0, 1), the same for a particle all its life. Streams are named within the module. */
  random(stream: string): Float;
  /** Age as a share of lifetime. */
  readonly life: Float;
  /** The system's time as a share of its duration. */
  readonly loopPhase: Float;
  /** Turns a vector along the emitter's or the world's axes into simulation space. */
  toSimulationSpace(vector: Vec3, from: Space): Vec3;
}

/** A particle about to be born, in the emitter's space. */
export interface Newborn {
  position: Vec3;
  direction: Vec3;
  speed: Float;
  /** Seconds. */
  lifetime: Float;
  size: Vec3;
  /** Degrees. */
  rotation: Vec3;
  color: Vec4;
}

export interface BirthContext extends Omit<Context, 'life'> {
  readonly newborn: Newborn;
}

/** A living particle, in simulation space. */
export interface Particle {
  position: Vec3;
  velocity: Vec3;
  alive: Bool;
}

export interface UpdateContext extends Context {
  readonly particle: Particle;
  /** Seconds. For a newborn, only the rest of the step. */
  readonly step: Float;
}

/** How a particle is drawn. It starts from the values at birth every frame, so nothing accumulates. */
export interface Look {
  size: Vec3;
  color: Vec4;
}

export interface LookContext extends Context {
  readonly look: Look;
}

export interface Module<F extends Fields = Fields> {
  readonly title: string;
  readonly help: string;
  /** For its reference page: formulas, costs, and choices made where Unity's behaviour is not documented. */
  readonly notes?: readonly string[];
  /** It has no enable box. */
  readonly alwaysOn?: boolean;
  readonly fields: F;
  birth?(inputs: Inputs<F>, context: BirthContext): void;
  /** Runs before the particle moves. */
  update?(inputs: Inputs<F>, context: UpdateContext): void;
  look?(inputs: Inputs<F>, context: LookContext): void;
}

export const enabledField = toggle(true, { help: 'A module that is off keeps its settings and costs nothing.' });

export type Settings<M extends Module<Fields>> = Values<M['fields']> & { readonly enabled: boolean };

export function defineModule<F extends Fields>(module: Module<F>): Module<F> {
  return module;
}
