import type { Vector3 } from '../fields/values';
import { identity, inverseRows, type Matrix3 } from '../base/matrix3';
import { Pose, unmoved } from '../base/pose';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import type { SystemPlan } from './plan/system-plan';
import type { StepInputs } from './step-inputs';

export const worldOrigin: Vector3 = [0, 0, 0];

const [place, earlierPlace] = [new Float64Array(3), new Float64Array(3)];
const [current, previous, shapePose] = [new Pose(), new Pose(), new Pose()];
/** The skew that the parameters hold. */
const written: { skew?: Matrix3 } = {};

function placeOf({ values }: Pose, { effect }: StepInputs, into: Float64Array): Float64Array {
  into[0] = values[0];
  into[1] = values[1];
  into[2] = values[2];
  effect.transformPoint(into);
  return into;
}

/** An emitter's place in the world, until the next call. */
export function placeAt(plan: SystemPlan, at: StepInputs): Float64Array {
  return placeOf(plan.poseInEffect, at, place);
}

function writeSkew(pose: Pose): void {
  const { skew = identity } = pose;
  if (skew === written.skew) return;
  written.skew = skew;
  parameters.floats.set(skew, slot.skew);
  parameters.floats.set(inverseRows(skew), slot.skew + 9);
  // The shape's skew comes before the emitter's mirror.
  const { skew: shapeSkew = identity } = shapePose.copy(pose).reflect(pose.sign(0), pose.sign(1), pose.sign(2));
  parameters.floats.set(shapeSkew, slot.shapeSkew);
}

/** Works out where a system's emitter and its simulation space are in the world, and tells its kernels. */
export class EmitterPoses {
  /** The point from which the system's kernels measure the world. */
  origin = worldOrigin;
  /** How far the emitter moved in the last step, and along each axis. */
  distance = 0;
  private x = 0;
  private y = 0;
  private z = 0;
  /** Within the effect, as of the last step, so that an edited transform is a move like any other. */
  private stepped: Pose;
  private steppedSpace: Pose | undefined;

  constructor(plan: SystemPlan) {
    this.stepped = plan.poseInEffect;
    this.steppedSpace = plan.spaceInEffect;
  }

  /** Forgets the path by which edits have brought the system here. */
  settle(plan: SystemPlan): void {
    this.stepped = plan.poseInEffect;
    this.steppedSpace = plan.spaceInEffect;
  }

  forgetMove(): void {
    this.distance = this.x = this.y = this.z = 0;
  }

  /** Call it for each step, before `writeStep`. */
  measure(plan: SystemPlan, from: StepInputs, to: StepInputs): void {
    if (from.place === to.place && this.stepped === plan.poseInEffect) return this.forgetMove();
    placeOf(plan.poseInEffect, to, place);
    placeOf(this.stepped, from, earlierPlace);
    const x = (this.x = place[0] - earlierPlace[0]);
    const y = (this.y = place[1] - earlierPlace[1]);
    const z = (this.z = place[2] - earlierPlace[2]);
    this.distance = Math.sqrt(x * x + y * y + z * z);
  }

  writeStill(plan: SystemPlan, at: StepInputs): void {
    this.writeCurrent(plan, at);
    this.writePose(current, slot.previousEmitter);
    if (plan.space === 'custom') this.writeSpace(plan, at, at, plan.spaceInEffect);
  }

  writeStep(plan: SystemPlan, from: StepInputs, to: StepInputs): void {
    const isSettled = this.stepped === plan.poseInEffect && this.steppedSpace === plan.spaceInEffect;
    if (from.place === to.place && isSettled) return this.writeStill(plan, to);
    this.writeCurrent(plan, to);
    previous.copy(this.stepped).applyParent(from.effect).takeScale(current).alignWith(current);
    this.writePose(previous, slot.previousEmitter);
    if (plan.space === 'custom')
      this.writeSpace(plan, from, to, plan.spaceInEffect && (this.steppedSpace ?? plan.spaceInEffect));
  }

  private writeCurrent(plan: SystemPlan, at: StepInputs): void {
    const { floats } = parameters;
    const { scalingMode } = plan;
    const { origin } = this;
    current.copy(plan.poseInEffect).applyParent(at.effect);
    for (let i = 0; i < 3; i++) {
      floats[slot.shapeScale + i] = scalingMode === 'shape' ? Math.abs(current.values[7 + i]) / at.scale : 1;
      floats[slot.origin + i] = origin[i];
    }
    if (scalingMode !== 'local') writeSkew(current);
    if (scalingMode !== 'hierarchy') current.resize(scalingMode === 'local' ? plan.ownPose : unmoved).scaleBy(at.scale);
    this.writePose(current, slot.emitter);
    const stepsPerSecond = 1 / plan.stepSeconds;
    floats[slot.scale] = at.scale;
    floats[slot.emitterVelocity] = this.x * stepsPerSecond;
    floats[slot.emitterVelocity + 1] = this.y * stepsPerSecond;
    floats[slot.emitterVelocity + 2] = this.z * stepsPerSecond;
  }

  /** `start` is where in the effect the space was, unless it is the game's. */
  private writeSpace({ spaceInEffect }: SystemPlan, from: StepInputs, to: StepInputs, start: Pose | undefined): void {
    current
      .copy(spaceInEffect ?? unmoved)
      .applyParent(spaceInEffect ? to.effect : to.space)
      .resize(unmoved);
    previous
      .copy(start ?? unmoved)
      .applyParent(start ? from.effect : from.space)
      .takeScale(current)
      .alignWith(current);
    this.writePose(current, slot.space);
    this.writePose(previous, slot.previousSpace);
  }

  private writePose({ values }: Pose, at: number): void {
    const { floats } = parameters;
    const { origin } = this;
    floats[at] = values[0] - origin[0];
    floats[at + 1] = values[1] - origin[1];
    floats[at + 2] = values[2] - origin[2];
    for (let i = 3; i < 10; i++) floats[at + i] = values[i];
  }
}
