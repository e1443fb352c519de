import { isConstant } from '../../../shaders/language/graph';
import { onlyWhere } from '../../../shaders/language/kernel';
import { reciprocal } from '../../../shaders/language/math';
import { type Bool, float, type Float } from '../../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../../shaders/language/vectors';
import { buildScript } from '../../fields/expressions/build';
import { largest } from '../../fields/expressions/limits';
import type { VariableName } from '../../fields/expressions/variables';
import { type Attribute, attribute } from '../attribute';
import * as attributes from '../attributes';
import { customOf, customShifts, kernelScope, originOf } from '../expression-scope';
import { type Behavior, type Context, type Particle, totalVelocity } from '../module';
import type { script } from '../script';
import { parameters, slot } from '../slots';

const customNames = ['custom1', 'custom2'] as const;

interface Body {
  position: Vec3;
  velocity: Vec3;
  alive: Bool;
}

/** Writes the body, and the rest of the particle in its state. */
function run(text: string, site: 'birth' | 'update', context: Context, body: Body, step?: Float): void {
  const { state, spaces, random } = context;
  const origin = originOf(spaces);
  const own = {
    position: body.position.add(origin).parts,
    velocity: body.velocity.parts,
    speed: [body.velocity.length()],
    dt: step && [step],
  };
  const builder = buildScript(
    text,
    kernelScope(context, site, (index) => random(`${site}.${index}`), own),
  );
  const written = builder.written();
  /** What is stored is `offset` less than what the script sees. */
  const after = <T extends Vec3 | Vec4>(name: VariableName, stored: T, offset?: () => T): T => {
    const parts = written.get(name);
    const less = parts && offset?.().parts;
    return parts ? (stored.map((part, i) => parts[i]?.sub(less?.[i] ?? 0) ?? part) as T) : stored;
  };
  const store = (name: VariableName, where: Attribute<Vec3> | Attribute<Vec4>, offset?: () => Vec4): void => {
    const place = where as Attribute<Vec4>;
    if (written.has(name)) state.set(place, after(name, state.get(place), offset));
  };
  body.position = after('position', body.position, () => origin);
  body.velocity = after('velocity', body.velocity);
  body.alive = body.alive.and(builder.survives);
  for (const name of customNames) store(name, customShifts[name], () => customOf(context, name));
  store('color', attributes.startColor);
  store('size', attributes.startSize);
  store('rotation', attributes.rotation);
  const lifetime = written.get('lifetime')?.[0];
  if (lifetime) state.set(attributes.lifetime, lifetime.mul(parameters.float(slot.stepsPerSecond)));
}

/** How fast the script's writes of `position` moved it in the last step. */
const placedSpeed = attribute('placedSpeed', float(0));

/** A write of `position` is a jump if it is so many times as fast as the particle was, and so many m/s more. */
const [jumpFactor, jumpSpeed] = [4, 1];

/** What each kernel that is being built has put off until the end of its step. */
const jumps = new WeakMap<Particle, { isJump: Bool; from: Vec3; to: Vec3 }>();

export const behavior: Behavior<typeof script.fields> = {
  afterBirth({ birth }, context) {
    const { state, newborn } = context;
    const body = {
      position: state.get(attributes.position),
      velocity: state.get(attributes.velocity),
      alive: newborn.alive,
    };
    run(birth, 'birth', context, body);
    state.set(attributes.position, body.position);
    state.set(attributes.velocity, body.velocity);
    newborn.alive = body.alive;
  },
  update({ update }, context) {
    const { particle, state, step } = context;
    const from = particle.position;
    const speed = totalVelocity(particle).length().add(state.get(placedSpeed));
    run(update, 'update', context, particle, step);
    const to = particle.position;
    if (to === from) return;
    const placed = to.sub(from).length().mul(reciprocal(step)).min(largest);
    const isJump = placed.greater(speed.mul(jumpFactor).add(jumpSpeed));
    state.set(placedSpeed, placed);
    // Jumps are rare, and with a branch the rest of the step need not wait for those roots.
    particle.position = onlyWhere(isJump, to, () => from);
    jumps.set(particle, { isJump, from, to });
  },
  // By now the step's path is known, so a jump is neither drawn part of the way nor stopped by what lies between.
  bySpeed(_, { particle }) {
    const jump = jumps.get(particle);
    if (jump)
      particle.position = onlyWhere(jump.isJump, particle.position, (moved) => moved.sub(jump.from).add(jump.to));
  },
  look(_, { look, state }) {
    for (const name of customNames) {
      const shift = state.get(customShifts[name]);
      if (shift.nodes().some((node) => !isConstant(node, 0))) look[name] = shift;
    }
  },
};
