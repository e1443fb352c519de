/** The start values of one particle. */
import { lookup } from '../../shaders/language/kernel';
import { alongAxes } from '../../shaders/language/rotations';
import { bool, type Bool, type Float, float } from '../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4 } from '../../shaders/language/vectors';
import { holdsExpression } from '../fields/values';
import type { Newborn } from '../stack/module';
import * as attributes from '../stack/attributes';
import { ParticleState } from '../stack/attributes';
import type { BoundStack, Time } from './bound-stack';
import { angleCode, mirroredTurn } from './orientation';
import type { Origin } from './origins';
import { applyOverrides } from './overrides';
import { axesAt } from './spaces';
import { parentKey, splitsRibbons } from './trail-marks';
import { birthLookups, parameters, slot } from '../stack/slots';

export interface Birth {
  readonly state: ParticleState;
  readonly alive: Bool;
  /** The share of the step that is left after the birth. */
  readonly rest: Float;
}

function timeOfBirth({ loopPhase, fraction }: Origin): Time {
  return { life: float(0), loopPhase, behind: float(1).sub(fraction).mul(parameters.float(slot.speed)) };
}

function runModules(stack: BoundStack, state: ParticleState, origin: Origin): Newborn {
  const newborn: Newborn = {
    position: broadcast(0),
    direction: vec3(0, 0, 1),
    speed: float(0),
    addedVelocity: broadcast(0),
    lifetime: float(0),
    size: broadcast(1),
    rotation: broadcast(0),
    aligned: false,
    color: vec4(broadcast(1), 1),
    alive: bool(true),
  };
  const [table, shapeScale] = [lookup(birthLookups.table), parameters.load(broadcast(0), slot.shapeScale)];
  const known = { ...origin, newborn, table, shapeScale, leavesEmitter: stack.leavesEmitter };
  stack.forEach('birth', state, timeOfBirth(origin), (module, inputs, context) =>
    module.birth!(inputs, { ...known, ...context }),
  );
  if (!origin.parent) return newborn;
  const { color, size, rotation, lifetime } = origin.parent.inheritance.parts;
  return {
    ...newborn,
    color: newborn.color.mul(color),
    size: newborn.size.mul(size),
    rotation: newborn.rotation.add(rotation),
    lifetime: newborn.lifetime.mul(lifetime),
  };
}

/** A start value may read the place of birth, which a first pass works out. The kernel keeps only what is used of that. */
export function giveBirth(stack: BoundStack, origin: Origin, isFirstPass?: boolean): Birth {
  const state =
    !isFirstPass && holdsExpression(stack.blueprint.system)
      ? giveBirth(stack, origin, true).state
      : new ParticleState();
  state.set(attributes.idLow, origin.idLow);
  state.set(attributes.idHigh, origin.idHigh);
  const newborn = runModules(stack, state, origin);

  const spaces = stack.spaces.at(origin.fraction);
  const inWorld = newborn.center ?? origin.parent?.position;
  const center = inWorld
    ? spaces.point(inWorld, 'world', 'simulation')
    : spaces.point(broadcast(0), 'local', 'simulation');
  const { main, shape } = stack.blueprint.system;
  const scaled = newborn.position.mul(parameters.load(broadcast(0), slot.shapeScale));
  const maySkew = main.scalingMode === 'shape' && shape.shapeType !== 'dissolveEdge';
  const placed = (own: Vec3): Vec3 =>
    origin.turn
      ? spaces.vector(origin.turn(spaces.vector(own, 'local', 'world')), 'world', 'simulation')
      : spaces.vector(own, 'local', 'simulation');
  const offset = placed(maySkew ? alongAxes(axesAt(slot.shapeSkew), scaled) : scaled);
  const direction = placed(newborn.direction);
  state.set(attributes.position, center.add(offset));
  state.set(attributes.velocity, direction.mul(newborn.speed).add(newborn.addedVelocity));
  state.set(attributes.lifetime, newborn.lifetime.mul(parameters.float(slot.stepsPerSecond)));
  state.set(attributes.startSize, newborn.size);
  state.set(
    attributes.rotation,
    newborn.aligned
      ? mirroredTurn(stack, newborn.rotation).add(angleCode.code.eulerToward(direction))
      : newborn.rotation,
  );
  state.set(attributes.startColor, newborn.color);
  if (!origin.parent) applyOverrides(state, offset, stack.blueprint.wideOverrides);
  else if (splitsRibbons(stack.blueprint.system)) state.set(parentKey, origin.parent.key);
  if (!isFirstPass)
    stack.forEach('afterBirth', state, timeOfBirth(origin), (module, inputs, context) =>
      module.afterBirth!(inputs, { ...context, spaces, newborn }),
    );
  if (stack.keepsHeading) state.set(attributes.heading, state.get(attributes.velocity));
  return { state, alive: newborn.alive, rest: float(1).sub(origin.fraction) };
}
