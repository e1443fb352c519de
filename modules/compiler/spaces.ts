/** The emitter's pose inside a kernel, and the moves between its space, the world and simulation space. */
import { reciprocal } from '../../shaders/language/math';
import { againstAxes, alongAxes, type Axes, axesOf } from '../../shaders/language/rotations';
import type { Float } from '../../shaders/language/scalars';
import { splat, type Vec3, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { System } from '../format/effect';
import type { Space, Spaces } from '../stack/module';
import { parameters, slot } from '../stack/slots';

export class Frame {
  private readonly axes: Axes;

  constructor(
    readonly position: Vec3,
    readonly rotation: Vec4,
    readonly scale: Vec3,
  ) {
    this.axes = axesOf(rotation);
  }

  static at(word: number): Frame {
    const at = parameters.plus(word);
    return new Frame(at.load(splat(0)), at.load(vec4(splat(0), 0), 3), at.load(splat(0), 7));
  }

  /** The host keeps the two rotations on the same side, so blending takes the short way. */
  toward(other: Frame, share: Float): Frame {
    const rotation = this.rotation.lerp(other.rotation, share).unit();
    return new Frame(this.position.lerp(other.position, share), rotation, other.scale);
  }

  vectorToWorld(vector: Vec3): Vec3 {
    const [x, y, z] = this.axes.map((axis, i) => axis.mul(this.scale.parts[i]));
    return alongAxes([x, y, z], vector);
  }

  pointToWorld(point: Vec3): Vec3 {
    return this.vectorToWorld(point).add(this.position);
  }

  vectorFromWorld(vector: Vec3): Vec3 {
    return againstAxes(this.axes, vector).mul(this.scale.map(reciprocal));
  }

  pointFromWorld(point: Vec3): Vec3 {
    return this.vectorFromWorld(point.sub(this.position));
  }
}

/** The spaces of a system at one moment. */
export class SystemSpaces implements Spaces {
  /** `frame` is what particles ride on, and is not used in world space. */
  constructor(
    readonly simulation: System['main']['simulationSpace'],
    readonly emitter = Frame.at(slot.pose),
    readonly frame = Frame.at(slot.space),
  ) {}

  /** Part of the way through the step. */
  at(fraction: Float): SystemSpaces {
    const [emitter, frame] = [Frame.at(slot.previousPose), Frame.at(slot.previousSpace)];
    return new SystemSpaces(
      this.simulation,
      emitter.toward(this.emitter, fraction),
      frame.toward(this.frame, fraction),
    );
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
