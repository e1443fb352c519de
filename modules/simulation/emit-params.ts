import { anyOf, numberIn, optional, rangeOf, record, rgba, type Schema, toggle, vectorOf } from '../fields/schema';
import { validate } from '../fields/validate';
import type { ColorLike, Range, Vector3, VectorLike } from '../fields/values';
import { limits } from '../base/limits';
import type { ParameterBlock } from '../compiler/parameter-block';
import { overrideSlot, overrideWords, slot } from '../stack/slots';

/** A value, or a `{ min, max }` from which each particle draws its own. */
export type Override<T> = T | Range<T>;

/**
 * Start values for `emit`. Those left out come from the modules. Position and velocity are in simulation space. The
 * first use of a 3D or angular value builds the system's kernels again.
 */
export interface EmitParams {
  readonly position?: Override<VectorLike>;
  /** Centres the system's shape on `position`. Otherwise particles are born exactly there. */
  readonly applyShapeToPosition?: boolean;
  /** `randomDirection` is a speed, in a direction drawn evenly from all. */
  readonly velocity?: Override<VectorLike> | { readonly randomDirection: Override<number> };
  readonly startLifetime?: Override<number>;
  readonly startSize?: Override<number>;
  readonly startSize3D?: Override<VectorLike>;
  readonly startColor?: Override<ColorLike>;
  /** Degrees. */
  readonly rotation?: Override<number>;
  readonly rotation3D?: Override<VectorLike>;
  /** Degrees a second. */
  readonly angularVelocity?: Override<number>;
  readonly angularVelocity3D?: Override<VectorLike>;
}

const anyNumber = numberIn({ min: -limits.magnitude, max: limits.magnitude });
const amount = numberIn({ min: 0, max: limits.magnitude });
export const vectorLike = vectorOf(anyNumber, 3);

function override(value: Schema, what: string, ...others: Schema[]): Schema {
  return anyOf([value, rangeOf(value), ...others], `${what} or {min, max}`);
}

const schema = record({
  position: optional(override(vectorLike, '[x, y, z]')),
  applyShapeToPosition: optional(toggle),
  velocity: optional(
    override(vectorLike, '[x, y, z], {randomDirection}', record({ randomDirection: override(anyNumber, 'a speed') })),
  ),
  startLifetime: optional(override(amount, 'a number')),
  startSize: optional(override(amount, 'a number')),
  startColor: optional(override(rgba, '[r, g, b, a]')),
  rotation: optional(override(anyNumber, 'a number')),
  angularVelocity: optional(override(anyNumber, 'a number')),
  startSize3D: optional(override(vectorLike, '[x, y, z]')),
  rotation3D: optional(override(vectorLike, '[x, y, z]')),
  angularVelocity3D: optional(override(vectorLike, '[x, y, z]')),
});

const countSchema = numberIn({ min: 0, max: limits.birthsPerStep }, true);

/** Returns a copy, so that the caller may reuse its vectors. Throws a `FieldError`. */
export function checkEmit(params: EmitParams, count: number): EmitParams {
  validate(countSchema, count, ['emit', 'count']);
  return validate(schema, params, ['emit']);
}

const wideNames = ['startSize3D', 'rotation3D', 'angularVelocity', 'angularVelocity3D'] as const;

export function hasWideOverrides(params: EmitParams): boolean {
  return wideNames.some((name) => params[name] !== undefined);
}

/** A place that a checked `position` gives. */
export function placeIn({ position }: EmitParams): Vector3 | undefined {
  return (position && 'min' in position ? position.min : position) as Vector3 | undefined;
}

/** The position is written as seen from `origin`. */
export function writeOverrides(block: ParameterBlock, params: EmitParams, origin: Vector3): void {
  const start = block.append(overrideWords);
  const { ints, floats } = block;
  ints[slot.overrides] = start;
  ints[slot.overridden] = params.applyShapeToPosition ? overrideSlot.applyShapeToPosition.bit : 0;
  const write = (name: keyof typeof overrideSlot, value: unknown): void => {
    if (value === undefined) return;
    const { min = value, max = value } = value as Partial<Range<unknown>>;
    const { bit, word } = overrideSlot[name];
    ints[slot.overridden] |= bit;
    const parts = [min, max].flat() as number[];
    floats.set(name === 'position' ? parts.map((part, i) => part - origin[i % 3]) : parts, start + word);
  };
  const { velocity } = params;
  if (velocity && 'randomDirection' in velocity) write('randomDirection', velocity.randomDirection);
  else write('velocity', velocity);
  for (const name of ['position', 'startLifetime', 'startSize', 'startColor', 'rotation', ...wideNames] as const)
    write(name, params[name]);
}

export function clearOverrides({ ints }: ParameterBlock): void {
  ints[slot.overridden] = ints[slot.overrides] = 0;
}
