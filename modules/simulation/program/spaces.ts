/** The emitter's pose inside a kernel, and the moves between its space, the world and simulation space. */
import { reciprocal } from '../../kernel/math';
import { alongAxes, type Axes, axesOf, inverse } from '../../kernel/rotations';
import type { Float } from '../../kernel/scalars';
import { splat, type Vec3, vec4, type Vec4 } from '../../kernel/vectors';
import type { Space } from '../../stack/module';
import { parameters, slot } from './slots';

export class Frame {
  private readonly axes: Axes;

  constructor(
    readonly position: Vec3,
    readonly rotation: Vec4,
    readonly scale: Vec3,
  ) {
    const [x, y, z] = axesOf(rotation);
    this.axes = [x.mul(scale.x), y.mul(scale.y), z.mul(scale.z)];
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
    return alongAxes(this.axes, vector);
  }

  pointToWorld(point: Vec3): Vec3 {
    return this.vectorToWorld(point).add(this.position);
  }

  vectorFromWorld(vector: Vec3): Vec3 {
    return alongAxes(axesOf(inverse(this.rotation)), vector).mul(this.scale.map(reciprocal));
  }
}

export class Spaces {
  readonly emitter = Frame.at(slot.pose);

  constructor(readonly simulation: Space) {}

  /** The emitter part of the way through the step. */
  emitterAt(fraction: Float): Frame {
    return Frame.at(slot.previousPose).toward(this.emitter, fraction);
  }

  readonly toSimulationSpace = (vector: Vec3, from: Space): Vec3 => {
    if (from === this.simulation) return vector;
    return from === 'local' ? this.emitter.vectorToWorld(vector) : this.emitter.vectorFromWorld(vector);
  };

  pointToWorld(point: Vec3): Vec3 {
    return this.simulation === 'world' ? point : this.emitter.pointToWorld(point);
  }

  vectorToWorld(vector: Vec3): Vec3 {
    return this.simulation === 'world' ? vector : this.emitter.vectorToWorld(vector);
  }
}
