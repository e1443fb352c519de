/** The inputs of an expression that the host works out. */
import { mixOnHost, uniformOnHost } from '../../../shaders/language/hash';
import { evaluateGradient } from '../evaluate-gradient';
import type { HostMoment } from '../formula';
import type { Parameter } from '../parameters';
import type { Vector3 } from '../values';
import type { VariableName } from './variables';

export interface Input {
  readonly source: VariableName | Parameter | 'random';
  /** Of a vector, or which of the random numbers. */
  readonly part: number;
}

const scratch = new Float64Array(4);

/** Steps between the keys that one random number is spread into, here and in kernels. */
export const drawStride = 0x3c6ef372;

export const whenOf = (moment: HostMoment | undefined): 'now' | 'stepped' => (moment?.isDrawn ? 'now' : 'stepped');

function pointOf(parameter: Parameter, index: number, part: number, moment: HostMoment | undefined): number {
  if (!moment?.parameters)
    return ((parameter.type === 'path' ? parameter.default[index] : parameter.default) as Vector3)[part];
  moment.parameters.point(parameter.name, whenOf(moment), moment.effectPose, scratch, index);
  return scratch[part];
}

/** With no instance, it is the default. */
function parameterOf(parameter: Parameter, part: number, at: number, moment: HostMoment | undefined): number {
  const { name } = parameter;
  const values = moment?.parameters;
  const when = whenOf(moment);
  switch (parameter.type) {
    case 'number':
      return values ? values.number(name, when) : parameter.default;
    case 'color':
      values?.color(name, when, scratch);
      return (values ? scratch : parameter.default)[part];
    case 'gradient':
      return evaluateGradient(values?.gradient(name, when) ?? parameter.default, at)[part];
    case 'point':
      return pointOf(parameter, 0, part, moment);
    case 'path': {
      const last = (values?.pathLength(name, when) ?? parameter.default.length) - 1;
      const index = Math.floor(at * last);
      const from = pointOf(parameter, index, part, moment);
      return from + (pointOf(parameter, Math.min(index + 1, last), part, moment) - from) * (at * last - index);
    }
  }
}

export function readOnHost(
  { source, part }: Input,
  at: number,
  { t, random, moment }: { t: number; random: number; moment: HostMoment | undefined },
): number {
  if (typeof source === 'object') return parameterOf(source, part, at, moment);
  // The host meets a particle's values only where an expression is turned into a curve.
  if (source === 't' || source === 'life') return Math.min(Math.max(t, 0), 1);
  if (source === 'random')
    return part === 0 ? random : uniformOnHost(mixOnHost(((random * 2 ** 24) | 0) + Math.imul(part, drawStride)));
  if (!moment) return 0;
  if (source !== 'emitter') return source === 'time' ? moment.time : moment.seconds;
  for (let axis = 0; axis < 3; axis++) scratch[axis] = moment.emitterPose.values[axis];
  moment.effectPose.transformPoint(scratch);
  return scratch[part];
}
