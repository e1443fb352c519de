/** The emitter's pose inside a kernel, and the moves between its space, the world and simulation space. */
import { isConstant } from '../../shaders/language/graph';
import type { Kernel } from '../../shaders/language/kernel';
import { Schedule } from '../../shaders/language/schedule';
import { reciprocal } from '../../shaders/language/math';
import { againstAxes, alongAxes, type Axes, axesOf } from '../../shaders/language/rotations';
import { type Float, float } from '../../shaders/language/scalars';
import { broadcast, type Vec3, vec4, type Vec4 } from '../../shaders/language/vectors';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import type { Space, Spaces } from '../stack/module';
import { parameters, slot } from '../stack/slots';

export function axesAt(word: number): Axes {
  return [
    parameters.load(broadcast(0), word),
    parameters.load(broadcast(0), word + 3),
    parameters.load(broadcast(0), word + 6),
  ];
}

/** Whether it reads the clock, or more of the poses than the emitter's scale. Most kernels in world space do not. */
export const readsTimeOrPlace = memoized(({ appends }: Kernel): boolean => {
  const schedule = new Schedule();
  for (const { when, values } of appends) for (const node of [when.node, ...values]) schedule.place(node);
  return schedule.values.some(
    ({ node: { operation, buffer, inputs, immediate } }) =>
      operation === 'read' &&
      !buffer &&
      isConstant(inputs[0], 0) &&
      immediate >= slot.emitter &&
      immediate < slot.view &&
      (immediate < slot.emitter + 7 || immediate >= slot.previousEmitter),
  );
});

export class Frame {
  /** Built on first use, since most frames are only blended or asked for their scale. */
  private readonly built: { turned?: Axes; axes?: Axes; rows?: Axes } = {};

  constructor(
    readonly position: Vec3,
    readonly rotation: Vec4,
    readonly scale: Vec3,
    private readonly maySkew: boolean,
  ) {}

  static at(word: number, maySkew: boolean): Frame {
    const at = parameters.plus(word);
    return new Frame(at.load(broadcast(0)), at.load(vec4(broadcast(0), 0), 3), at.load(broadcast(0), 7), maySkew);
  }

  /** −1 along each mirrored axis, and otherwise 1. */
  get signs(): Vec3 {
    return this.scale.map((part) => part.less(0).select(float(-1), float(1)));
  }

  /** −1 if it makes a mirror image, and otherwise 1. */
  get handedness(): Float {
    return this.signs.parts.reduce((product, sign) => product.mul(sign));
  }

  /** The host keeps the two rotations on the same side, so blending takes the short way. */
  toward(other: Frame, share: Float): Frame {
    const rotation = this.rotation.lerp(other.rotation, share).unit();
    return new Frame(this.position.lerp(other.position, share), rotation, other.scale, other.maySkew);
  }

  vectorToWorld(vector: Vec3): Vec3 {
    const [x, y, z] = this.axes.map((axis, i) => axis.mul(this.scale.parts[i]));
    return alongAxes([x, y, z], vector);
  }

  pointToWorld(point: Vec3): Vec3 {
    return this.vectorToWorld(point).add(this.position);
  }

  vectorFromWorld(vector: Vec3): Vec3 {
    return againstAxes(this.rows, vector).mul(this.scale.map(reciprocal));
  }

  pointFromWorld(point: Vec3): Vec3 {
    return this.vectorFromWorld(point.sub(this.position));
  }

  /** Of unit length. */
  private get axes(): Axes {
    return (this.built.axes ??= this.turn(slot.skew));
  }

  /** Of the inverse of the axes. They are the axes themselves unless the frame is skewed. */
  private get rows(): Axes {
    return (this.built.rows ??= this.turn(slot.skew + 9));
  }

  private turn(skewWord: number): Axes {
    const turned = (this.built.turned ??= axesOf(this.rotation));
    if (!this.maySkew) return turned;
    const [x, y, z] = axesAt(skewWord).map((axis) => alongAxes(turned, axis));
    return [x, y, z];
  }
}

/** The spaces of a system at one moment. */
export class SystemSpaces implements Spaces {
  /** `frame` is what particles ride on, and is not used in world space. */
  constructor(
    readonly simulation: System['main']['simulationSpace'],
    readonly emitter: Frame,
    readonly frame: Frame,
  ) {}

  static of({ simulationSpace, scalingMode }: System['main']): SystemSpaces {
    const emitter = Frame.at(slot.emitter, scalingMode === 'hierarchy');
    return new SystemSpaces(
      simulationSpace,
      emitter,
      simulationSpace === 'custom' ? Frame.at(slot.space, false) : emitter,
    );
  }

  /** −1 if the emitter is a mirror image within simulation space, and otherwise 1. */
  get handedness(): Float {
    if (this.simulation === 'local') return float(1);
    return this.emitter.handedness.mul(this.simulation === 'world' ? 1 : this.frame.handedness);
  }

  /** Part of the way through the step. */
  at(fraction: Float): SystemSpaces {
    const emitter = Frame.at(slot.previousEmitter, false).toward(this.emitter, fraction);
    const frame =
      this.simulation === 'custom' ? Frame.at(slot.previousSpace, false).toward(this.frame, fraction) : emitter;
    return new SystemSpaces(this.simulation, emitter, frame);
  }

  vector(vector: Vec3, from: Space, to: Space): Vec3 {
    if (this.isSame(from, to)) return vector;
    const inWorld = this.frameOf(from)?.vectorToWorld(vector) ?? vector;
    return this.frameOf(to)?.vectorFromWorld(inWorld) ?? inWorld;
  }

  point(point: Vec3, from: Space, to: Space): Vec3 {
    if (this.isSame(from, to)) return point;
    const inWorld = this.frameOf(from)?.pointToWorld(point) ?? point;
    return this.frameOf(to)?.pointFromWorld(inWorld) ?? inWorld;
  }

  metre(space: Space): Float {
    return this.isSame(space, 'local') ? float(1) : parameters.float(slot.scale);
  }

  /** Of a velocity in simulation space, as the settings measure it. */
  speedOf(velocity: Vec3): Float {
    return this.simulation === 'local'
      ? velocity.length()
      : velocity.length().mul(reciprocal(this.metre('simulation')));
  }

  pointToWorld(point: Vec3): Vec3 {
    return this.point(point, 'simulation', 'world');
  }

  vectorToWorld(vector: Vec3): Vec3 {
    return this.vector(vector, 'simulation', 'world');
  }

  private isSame(from: Space, to: Space): boolean {
    const [a, b] = [from, to].map((space) => (space === 'simulation' ? this.simulation : space));
    return a === b;
  }

  private frameOf(space: Space): Frame | undefined {
    if (space === 'local') return this.emitter;
    return space === 'world' || this.simulation === 'world' ? undefined : this.frame;
  }
}
