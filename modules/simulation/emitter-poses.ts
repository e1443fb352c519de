import type { PlacedSystem, System } from '../format/effect';
import type { Vector3 } from '../fields/values';
import { identity, inverseRows, type Matrix3 } from '../base/matrix3';
import { Pose, unmoved } from '../base/pose';
import type { ParameterBlock } from '../compiler/parameter-block';
import { slot } from '../stack/slots';
import type { StepInputs } from './step-inputs';

/** A system's pose within its effect, now and as of the last step, so that an edited transform is a move like any other. */
class PoseInEffect {
  readonly now = new Pose();
  readonly stepped = new Pose();

  set({ system, ancestors }: PlacedSystem): void {
    this.now.copy(Pose.of(system.transform));
    for (const ancestor of ancestors.toReversed()) this.now.applyParent(Pose.of(ancestor.transform));
  }
}

export const worldOrigin: Vector3 = [0, 0, 0];

const place = new Float64Array(3);
const shapePose = new Pose();

/** Works out where a system's emitter and its simulation space are in the world, and tells its kernels. */
export class EmitterPoses {
  /** In the world, as of the last `write`. */
  readonly current = new Pose();
  /** How far the emitter moved in the last step. */
  distance = 0;
  stepsPerSecond = 0;
  /** The point from which the system's kernels measure the world. */
  origin = worldOrigin;
  /** The skew that the block holds. */
  private skew?: Matrix3;
  private readonly previous = new Pose();
  private readonly space = new Pose();
  private readonly previousSpace = new Pose();
  private readonly own = new Pose();
  private readonly emitterInEffect = new PoseInEffect();
  private spaceInEffect?: PoseInEffect;
  /** The place at which the block has the emitter standing still, if it has. */
  private stillAt?: number;
  /** An edit may have moved it since the last step. */
  private isUnsettled = false;
  private placed?: PlacedSystem;
  private main!: System['main'];

  constructor(private readonly block: ParameterBlock) {}

  /** The emitter's, in metres a second, over the last step. */
  get speed(): number {
    const { floats } = this.block;
    const at = slot.emitterVelocity;
    return Math.sqrt(floats[at] ** 2 + floats[at + 1] ** 2 + floats[at + 2] ** 2);
  }

  configure(placed: PlacedSystem, customSpace: PlacedSystem | undefined): void {
    this.skew = undefined;
    this.stillAt = undefined;
    if (placed === this.placed) return;
    this.placed = placed;
    const hadSpace = this.spaceInEffect;
    this.isUnsettled = true;
    this.main = placed.system.main;
    this.own.copy(Pose.of(placed.system.transform));
    this.emitterInEffect.set(placed);
    this.spaceInEffect = customSpace && (hadSpace ?? new PoseInEffect());
    if (customSpace) this.spaceInEffect!.set(customSpace);
    if (!hadSpace) this.spaceInEffect?.stepped.copy(this.spaceInEffect.now);
  }

  /** The emitter's place in the world, until the next call. */
  placeAt({ effect }: StepInputs): Float64Array {
    for (let i = 0; i < 3; i++) place[i] = this.emitterInEffect.now.values[i];
    effect.transformPoint(place);
    return place;
  }

  setOrigin(origin: Vector3): void {
    this.origin = origin;
    this.stillAt = undefined;
    this.block.floats.set(origin, slot.origin);
  }

  /** Forgets the path by which edits have brought the system here. */
  settle(): void {
    if (!this.isUnsettled) return;
    this.isUnsettled = false;
    this.emitterInEffect.stepped.copy(this.emitterInEffect.now);
    this.spaceInEffect?.stepped.copy(this.spaceInEffect.now);
  }

  writeStill(at: StepInputs): void {
    if (this.stillAt !== at.place) this.write(at, at, 'now');
    this.stillAt = at.place;
  }

  writeStep(from: StepInputs, to: StepInputs): void {
    const { stepsPerSecond } = this;
    this.distance = 0;
    if (from.place === to.place && !this.isUnsettled) {
      this.writeStill(to);
      for (let i = 0; i < 3; i++) this.block.floats[slot.emitterVelocity + i] = 0;
      return;
    }
    this.stillAt = undefined;
    this.write(from, to, 'stepped');
    this.settle();
    for (let i = 0; i < 3; i++) {
      this.block.floats[slot.emitterVelocity + i] = (this.current.values[i] - this.previous.values[i]) * stepsPerSecond;
    }
    this.distance = this.current.distanceTo(this.previous);
  }

  private write(from: StepInputs, to: StepInputs, start: 'now' | 'stepped'): void {
    const { current, previous } = this;
    const { floats } = this.block;
    const { scalingMode, simulationSpace } = this.main;
    current.copy(this.emitterInEffect.now).applyParent(to.effect);
    for (let i = 0; i < 3; i++)
      floats[slot.shapeScale + i] = scalingMode === 'shape' ? Math.abs(current.values[7 + i]) / to.scale : 1;
    if (scalingMode !== 'local') this.writeSkew(current);
    if (scalingMode !== 'hierarchy') current.resize(scalingMode === 'local' ? this.own : unmoved).scaleBy(to.scale);
    floats[slot.scale] = to.scale;
    if (start === 'now') previous.copy(current);
    else previous.copy(this.emitterInEffect.stepped).applyParent(from.effect).takeScale(current).alignWith(current);
    this.writePose(current, slot.emitter);
    this.writePose(previous, slot.previousEmitter);
    if (simulationSpace === 'custom') this.writeSpace(from, to, start);
  }

  private writeSpace(from: StepInputs, to: StepInputs, start: 'now' | 'stepped'): void {
    const { space, previousSpace, spaceInEffect } = this;
    space
      .copy(spaceInEffect?.now ?? unmoved)
      .applyParent(spaceInEffect ? to.effect : to.space)
      .resize(unmoved);
    previousSpace
      .copy(spaceInEffect?.[start] ?? unmoved)
      .applyParent(spaceInEffect ? from.effect : from.space)
      .takeScale(space)
      .alignWith(space);
    this.writePose(space, slot.space);
    this.writePose(previousSpace, slot.previousSpace);
  }

  private writePose({ values }: Pose, at: number): void {
    const { floats } = this.block;
    for (let i = 0; i < 3; i++) floats[at + i] = values[i] - this.origin[i];
    for (let i = 3; i < values.length; i++) floats[at + i] = values[i];
  }

  private writeSkew(pose: Pose): void {
    const { skew = identity } = pose;
    if (skew === this.skew) return;
    this.skew = skew;
    this.block.floats.set([...skew, ...inverseRows(skew)], slot.skew);
    // The shape's skew comes before the emitter's mirror.
    this.block.floats.set(
      shapePose.copy(pose).reflect(pose.sign(0), pose.sign(1), pose.sign(2)).skew ?? identity,
      slot.shapeSkew,
    );
  }
}
