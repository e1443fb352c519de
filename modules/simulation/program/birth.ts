/** The birth of one particle: its id, its moment within the step, and its start values. */
import { type Address, Bundle, itemIndex, repeat } from '../../kernel/kernel';
import { randomDirection, saturate } from '../../kernel/math';
import { type Bool, type Expression, type Float, float, type Int, int } from '../../kernel/scalars';
import { splat, vec3, vec4 } from '../../kernel/vectors';
import type { Newborn } from '../../stack/module';
import * as attributes from './attributes';
import { ParticleState } from './attributes';
import { type BoundStack, randomOf } from './bound-stack';
import { parameters, run, slot } from './slots';

/** The last run that starts at or before this birth, by bisection. */
function findRun(birth: Int): Address {
  const runAt = (index: Int): Address => parameters.plus(parameters.int(slot.runs).add(index.mul(run.words)));
  const whole = new Bundle({ low: int(0), high: parameters.int(slot.runCount) });
  const found = repeat(parameters.int(slot.runSearchSteps), whole, ({ parts: { low, high } }) => {
    const middle = low.add(high).shiftRight(1);
    const started = runAt(middle).int(run.firstBirth).atMost(birth);
    return started.select(new Bundle({ low: middle, high }), new Bundle({ low, high: middle }));
  });
  return runAt(found.parts.low);
}

function assignId(state: ParticleState, birth: Int): void {
  const first = parameters.int(slot.firstId);
  const low = first.add(birth);
  const carried = first.less(0).and(low.atLeast(0));
  state.set(attributes.idLow, low);
  state.set(attributes.idHigh, parameters.int(slot.firstId + 1).add(carried.select(int(1), int(0))));
}

type Overridable =
  'position' | 'velocity' | 'randomDirection' | 'startLifetime' | 'startSize' | 'startColor' | 'rotation';

function isSet(word: number): Bool {
  return parameters.int(word).greater(0);
}

/** One of the EmitParams. Vectors draw a share for each axis; colours draw one for all channels. */
function overrideOf<T extends Expression<T>>(state: ParticleState, name: Overridable, shape: T): T {
  const width = shape.nodes().length;
  const parts = shape.nodes().map((_, i) => {
    const [min, max] = [parameters.float(slot[name] + 1 + i), parameters.float(slot[name] + 1 + width + i)];
    return max
      .sub(min)
      .mul(randomOf(state, `emit.${name}.${width === 3 ? i : 0}`))
      .add(min).node;
  });
  return shape.withNodes(parts);
}

function applyOverrides(state: ParticleState): void {
  const replace = <T extends Expression<T>>(attribute: attributes.Attribute<T>, name: Overridable, value: T): void =>
    state.set(attribute, isSet(slot[name]).select(value, state.get(attribute)));
  const scalar = (name: Overridable): Float => overrideOf(state, name, float(0));
  const heading = randomDirection(randomOf(state, 'emit.around'), randomOf(state, 'emit.z'));

  replace(attributes.velocity, 'velocity', overrideOf(state, 'velocity', splat(0)));
  replace(attributes.velocity, 'randomDirection', heading.mul(scalar('randomDirection')));
  replace(attributes.lifetime, 'startLifetime', scalar('startLifetime').mul(parameters.float(slot.stepsPerSecond)));
  replace(attributes.startSize, 'startSize', splat(scalar('startSize')));
  replace(attributes.startColor, 'startColor', overrideOf(state, 'startColor', vec4(splat(0), 0)));
  replace(attributes.rotation, 'rotation', vec3(0, 0, scalar('rotation')));
}

export interface Birth {
  readonly state: ParticleState;
  /** The share of the step that is left after the birth. */
  readonly rest: Float;
}

export function giveBirth(stack: BoundStack): Birth {
  const state = new ParticleState();
  const row = findRun(itemIndex());
  const place = itemIndex().sub(row.int(run.firstBirth)).toFloat();
  const fraction = saturate(place.mul(row.float(run.fractionStep)).add(row.float(run.fraction)));
  const loopPhase = saturate(place.mul(row.float(run.phaseStep)).add(row.float(run.phase)));
  assignId(state, itemIndex());

  const newborn: Newborn = {
    position: splat(0),
    direction: vec3(0, 0, 1),
    speed: float(0),
    lifetime: float(0),
    size: splat(1),
    rotation: splat(0),
    color: vec4(splat(1), 1),
  };
  stack.forEach(state, { life: float(0), loopPhase }, (module, inputs, context) =>
    module.birth?.(inputs, { ...context, newborn }),
  );

  const emitter = stack.spaces.simulation === 'world' ? stack.spaces.emitterAt(fraction) : undefined;
  const offset = emitter?.vectorToWorld(newborn.position) ?? newborn.position;
  const launch = newborn.direction.mul(newborn.speed);
  const placed = overrideOf(state, 'position', splat(0)).add(isSet(slot.applyShapeToPosition).select(offset, splat(0)));
  state.set(attributes.position, isSet(slot.position).select(placed, offset.add(emitter?.position ?? 0)));
  state.set(attributes.velocity, emitter?.vectorToWorld(launch) ?? launch);
  state.set(attributes.lifetime, newborn.lifetime.mul(parameters.float(slot.stepsPerSecond)));
  state.set(attributes.startSize, newborn.size);
  state.set(attributes.rotation, newborn.rotation);
  state.set(attributes.startColor, newborn.color);
  applyOverrides(state);
  return { state, rest: float(1).sub(fraction) };
}
