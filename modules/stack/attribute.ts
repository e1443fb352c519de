import type { Expression } from '../../shaders/language/scalars';

/** Something that a particle carries from step to step. It gets columns only in systems that set it. */
export interface Attribute<T extends Expression<T>> {
  readonly name: string;
  /** Any value of its type. */
  readonly shape: T;
}

export function attribute<T extends Expression<T>>(name: string, shape: T): Attribute<T> {
  return { name, shape };
}

/** An attribute that was never set is zero. */
export interface State {
  get<T extends Expression<T>>(attribute: Attribute<T>): T;
  set<T extends Expression<T>>(attribute: Attribute<T>, value: T): void;
}
