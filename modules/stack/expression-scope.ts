/** The inputs of expressions and scripts inside a kernel. */
import { mix, uniform } from '../../shaders/language/hash';
import { saturate } from '../../shaders/language/math';
import { type Float, float } from '../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, Vec4, vec4 } from '../../shaders/language/vectors';
import { buildExpression, siteOf } from '../fields/expressions/build';
import type { Scope } from '../fields/expressions/graph-builder';
import { drawStride } from '../fields/expressions/host-inputs';
import type { Parts } from '../fields/expressions/total-math';
import type { Site, VariableName } from '../fields/expressions/variables';
import type { Field } from '../fields/fields';
import { attribute } from './attribute';
import * as attributes from './attributes';
import { type CustomInputs, customStream } from './custom-data';
import type { Context, FieldMoment, Sampled } from './module';
import { parameters, slot } from './slots';
import { memoized } from '../base/memoized';

const stepSeconds = parameters.float(slot.stepSeconds);
const noCustom = vec4(broadcast(0), 0);

/** What a script has added to each stream of Custom Data. A part that it never writes takes no column. */
export const customShifts = { custom1: attribute('custom1', noCustom), custom2: attribute('custom2', noCustom) };

/** By the `life` of their moment, so that many fields can read a long formula for the cost of one. */
const streamsAt = memoized<Float, Partial<Record<string, Vec4>>>(() => ({}));

export function customOf(context: Context, name: keyof typeof customShifts): Vec4 {
  const build = (inputs = context.customData()): Vec4 | undefined =>
    inputs && customStream(inputs as CustomInputs, name);
  return (streamsAt(context.life)[name] ??= build() ?? noCustom);
}

/** Kernels measure the world from a point near the system, and a text from the world's own origin. */
export function originOf(spaces: Context['spaces'], site?: Site): Vec3 {
  return site === 'system' || spaces.simulation === 'world' ? parameters.load(broadcast(0), slot.origin) : broadcast(0);
}

/** `own` replaces some variables. */
export function kernelScope(
  moment: FieldMoment,
  site: Site,
  random: Scope['random'],
  own: Partial<Record<VariableName, Parts>>,
): Scope {
  const { spaces, parameters: values, behind = float(0) } = moment;
  // Only the sites that have a particle read it.
  const context = moment as Context;
  const { state } = context;
  const secondsBehind = behind.mul(stepSeconds);
  // With no particle, points are in the world, as they are on the host.
  const placed = (point: Vec3, from: 'local' | 'world'): Vec3 =>
    spaces.point(point, from, site === 'system' ? 'world' : 'simulation').add(originOf(spaces, site));
  const velocity = (): Vec3 => attributes.velocityOf(state);
  const custom = (name: keyof typeof customShifts): Parts =>
    customOf(context, name).add(state.get(customShifts[name])).parts;
  const variables: Record<VariableName, () => Parts> = {
    time: () => [parameters.float(slot.time).sub(secondsBehind).max(0)],
    dt: () => [stepSeconds.mul(parameters.float(slot.speed))],
    t: () => [moment.life],
    id: () => [state.get(attributes.idLow).and(0xffffff).toFloat()],
    age: () => [(moment.steps ?? float(0)).mul(stepSeconds)],
    life: () => [moment.life],
    lifetime: () => [state.get(attributes.lifetime).mul(stepSeconds)],
    position: () =>
      state
        .get(attributes.position)
        .sub(site === 'newborn' ? 0 : velocity().mul(secondsBehind))
        .add(originOf(spaces)).parts,
    velocity: () => velocity().parts,
    speed: () => [velocity().length()],
    emitter: () => placed(broadcast(0), 'local').parts,
    emitterX: () => spaces.vector(vec3(1, 0, 0), 'local', 'simulation').parts,
    emitterY: () => spaces.vector(vec3(0, 1, 0), 'local', 'simulation').parts,
    emitterZ: () => spaces.vector(vec3(0, 0, 1), 'local', 'simulation').parts,
    custom1: () => custom('custom1'),
    custom2: () => custom('custom2'),
    color: () => state.get(attributes.startColor).parts,
    size: () => state.get(attributes.startSize).parts,
    rotation: () => state.get(attributes.rotation).parts,
  };
  const alongPath = (name: string, share: Float): Vec3 => {
    const place = share.mul(values.pathLength(name).sub(1).toFloat());
    const index = place.floor().toInt();
    return values.pathPoint(name, index).lerp(values.pathPoint(name, index.add(1)), place.sub(place.floor()));
  };
  return {
    site,
    isChecked: true,
    random,
    declared(name) {
      // A system that names no parameter has none.
      const type = values?.typeOf(name);
      return type && { name, type };
    },
    variable: (name) => own[name] ?? variables[name](),
    parameter(name, type, at) {
      if (type === 'number') return [values.number(name)];
      if (type === 'color') return values.color(name).parts;
      if (type === 'gradient') return values.gradient(name, at!).parts;
      return placed(type === 'point' ? values.point(name) : alongPath(name, at!), 'world').parts;
    },
  };
}

function build(text: string, field: Field, moment: FieldMoment, time: Float, random: Scope['random']): Parts {
  return buildExpression(text, field, kernelScope(moment, siteOf(field), random, { t: [saturate(time)] })).parts;
}

/** At the start of its time, for a field that has no input in a kernel. */
export function valueInKernel(text: string, field: Field, moment: FieldMoment): Float {
  return build(text, field, moment, float(0), randomsFrom(moment.random('')))[0];
}

/** Spreads one random number into many, as the host does. */
function randomsFrom(share: Float): Scope['random'] {
  const key = share.mul(2 ** 24).toInt();
  return (index) => (index ? uniform(mix(key.add(Math.imul(index, drawStride)))) : share);
}

/** The input of a field that holds an expression. Its first `random()` is the share that two constants would use. */
export function expressionInput(
  text: string,
  field: Field,
  stream: string,
  moment: FieldMoment,
): Sampled<Float | Vec4> | Vec4 {
  const ownRandoms: Scope['random'] = (index) => moment.random(index ? `${stream}.${index}` : stream);
  const at = (time: Float, share?: Float): Float | Vec4 => {
    const parts = build(text, field, moment, time, share ? randomsFrom(share) : ownRandoms);
    return field.kind === 'curve' ? parts[0] : new Vec4(parts);
  };
  if (field.kind === 'color') return at(moment.life) as Vec4;
  return { varies: true, at, overLife: () => at(moment.life), overLoop: () => at(moment.loopPhase) };
}
