/** Works out where a system's emitter and its simulation space are in the world, and tells its kernels. */
import { identity, inverseRows, type Matrix3 } from '../base/matrix3';
import { Pose, unmoved } from '../base/pose';
import type { Vector3 } from '../fields/values';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import type { SystemPlan } from './plan/system-plan';
import { systemRows } from './rows';
import { clock } from './scheduler';
import type { StepInputs } from './step-inputs';
import type { SystemState } from './system-state';

/** Of the emitter in the last step, along each axis. */
const move = systemRows.column(3);

const [place, earlierPlace] = [new Float64Array(3), new Float64Array(3)];
const [current, previous, shapePose] = [new Pose(), new Pose(), new Pose()];
/** The skew that the parameters hold, and the row of the system whose poses they hold. */
const written: { skew?: Matrix3; row: number } = { skew: undefined, row: -1 };

/** An emitter's pose in the world, but for its position. Most systems are neither turned nor scaled, and need no sums. */
const inWorld = (inner: Pose, { effect }: StepInputs, scratch: Pose): Pose =>
  inner.onlyShifts ? effect : scratch.copy(inner).applyParent(effect);

function placeOf({ values }: Pose, { effect }: StepInputs, into: Float64Array): Float64Array {
  if (values[0] === 0 && values[1] === 0 && values[2] === 0) return effect.values;
  into[0] = values[0];
  into[1] = values[1];
  into[2] = values[2];
  effect.transformPoint(into);
  return into;
}

/** `pose` is what `inWorld` gave. */
const positionOf = (inner: Pose, at: StepInputs, pose: Pose): Float64Array =>
  inner.onlyShifts ? placeOf(inner, at, earlierPlace) : pose.values;

/** An emitter's place in the world, until the next call. */
export function placeAt(plan: SystemPlan, at: StepInputs): Float64Array {
  return placeOf(plan.poseInEffect, at, place);
}

/** Forgets the path by which edits have brought the system here. */
export function settle(system: SystemState): void {
  const { poseInEffect, spaceInEffect } = system.plan;
  if (system.steppedPose !== poseInEffect) system.steppedPose = poseInEffect;
  if (system.steppedSpace !== spaceInEffect) system.steppedSpace = spaceInEffect;
}

export function forgetMove(system: SystemState): void {
  if (!system.hasMoved) return;
  const { row } = system;
  const { numbers } = systemRows;
  system.hasMoved = false;
  numbers[row + clock.distance] = numbers[row + move] = numbers[row + move + 1] = numbers[row + move + 2] = 0;
}

/** Call it for each step, before `writeStep`. */
export function measureMove(system: SystemState, from: StepInputs, to: StepInputs): void {
  if (from.place === to.place && system.steppedPose === system.plan.poseInEffect) forgetMove(system);
  else noteMove(system, from, to);
}

function noteMove(system: SystemState, from: StepInputs, to: StepInputs): void {
  const { row, plan, steppedPose } = system;
  const { numbers } = systemRows;
  system.hasMoved = true;
  const keepsOffset = steppedPose === plan.poseInEffect && from.effect.isShiftOf(to.effect);
  const end = keepsOffset ? to.effect.values : placeOf(plan.poseInEffect, to, place);
  const start = keepsOffset ? from.effect.values : placeOf(steppedPose, from, earlierPlace);
  const x = (numbers[row + move] = end[0] - start[0]);
  const y = (numbers[row + move + 1] = end[1] - start[1]);
  const z = (numbers[row + move + 2] = end[2] - start[2]);
  numbers[row + clock.distance] = Math.sqrt(x * x + y * y + z * z);
}

/** All that kernels need which take no notice of where the emitter is. `pose` is what `inWorld` gave. */
export function writeScales({ origin, plan, row }: SystemState, at: StepInputs, pose?: Pose): void {
  const { floats } = parameters;
  const { scalingMode, poseInEffect } = plan;
  const { scale } = at;
  if (written.row !== row) forgetPoses();
  floats[slot.scale] = scale;
  floats[slot.origin] = origin[0];
  floats[slot.origin + 1] = origin[1];
  floats[slot.origin + 2] = origin[2];
  if (scalingMode === 'hierarchy') {
    const { values } = pose ?? inWorld(poseInEffect, at, current);
    for (let i = 7; i < 10; i++) floats[slot.emitter + i] = values[i];
    return;
  }
  const own = (scalingMode === 'local' ? plan.ownPose : unmoved).values;
  const inner = poseInEffect.values;
  const outer = at.effect.values;
  floats[slot.emitter + 7] = Math.abs(own[7]) * (inner[7] * outer[7] < 0 ? -scale : scale);
  floats[slot.emitter + 8] = Math.abs(own[8]) * (inner[8] * outer[8] < 0 ? -scale : scale);
  floats[slot.emitter + 9] = Math.abs(own[9]) * (inner[9] * outer[9] < 0 ? -scale : scale);
}

/** For kernels that do not look back over a step. Returns what `inWorld` gave. */
export function writePoses(system: SystemState, at: StepInputs): Pose {
  const { plan } = system;
  const pose = inWorld(plan.poseInEffect, at, current);
  written.row = system.row;
  writeScales(system, at, pose);
  writePlace(system.origin, positionOf(plan.poseInEffect, at, pose), pose, slot.emitter);
  if (plan.scalingMode !== 'local' && (pose.skew ?? identity) !== written.skew) writeSkew(pose);
  if (plan.space === 'custom') writeSpace(system, at, at, plan.spaceInEffect);
  return pose;
}

/** For a step, or with `from` and `to` the same, for births between two. */
export function writeStep(system: SystemState, from: StepInputs, to: StepInputs, isWithinStep: boolean): void {
  const { numbers } = systemRows;
  const { floats } = parameters;
  const { row, plan, steppedPose, steppedSpace } = system;
  const end = writePoses(system, to);
  for (let i = 0; i < 3; i++) {
    floats[slot.emitterVelocity + i] = numbers[row + move + i] * plan.stepsPerSecond;
    floats[slot.previousEmitter + 7 + i] = floats[slot.emitter + 7 + i];
    floats[slot.shapeScale + i] =
      plan.scalingMode === 'shape'
        ? Math.abs(to.scale > 0 ? end.values[7 + i] / to.scale : plan.poseInEffect.values[7 + i])
        : 1;
  }
  const isSettled = steppedPose === plan.poseInEffect && steppedSpace === plan.spaceInEffect;
  if (!isWithinStep || (from.place === to.place && isSettled)) {
    for (let i = 0; i < 7; i++) floats[slot.previousEmitter + i] = floats[slot.emitter + i];
    return;
  }
  forgetPoses();
  const start = inWorld(steppedPose, from, previous);
  const position = positionOf(steppedPose, from, start);
  const blends = start.mirrorsLike(end) && start.isAlignedWith(end);
  writePlace(
    system.origin,
    position,
    blends ? start : previous.copy(start).takeScale(end).alignWith(end),
    slot.previousEmitter,
  );
  if (plan.space === 'custom') writeSpace(system, from, to, plan.spaceInEffect && (steppedSpace ?? plan.spaceInEffect));
}

/** Whether the parameters still hold a system's poses, as it stands still. */
export const holdsPosesOf = ({ row }: SystemState): boolean => written.row === row;

/** Call it when those may no longer be right. */
export function forgetPoses(): void {
  written.row = -1;
}

function writeSkew(pose: Pose): void {
  const skew = (written.skew = pose.skew ?? identity);
  parameters.floats.set(skew, slot.skew);
  parameters.floats.set(inverseRows(skew), slot.skew + 9);
  // The shape's skew comes before the emitter's mirror.
  const { skew: shapeSkew = identity } = shapePose.copy(pose).reflect(pose.sign(0), pose.sign(1), pose.sign(2));
  parameters.floats.set(shapeSkew, slot.shapeSkew);
}

/** `start` is where in the effect the space was, unless it is the game's. */
function writeSpace(system: SystemState, from: StepInputs, to: StepInputs, start: Pose | undefined): void {
  const { spaceInEffect } = system.plan;
  shapePose
    .copy(spaceInEffect ?? unmoved)
    .applyParent(spaceInEffect ? to.effect : to.space)
    .resize(unmoved);
  previous
    .copy(start ?? unmoved)
    .applyParent(start ? from.effect : from.space)
    .takeScale(shapePose)
    .alignWith(shapePose);
  writePose(system, shapePose, slot.space);
  writePose(system, previous, slot.previousSpace);
}

function writePose({ origin }: SystemState, pose: Pose, at: number): void {
  writePlace(origin, pose.values, pose, at);
  for (let i = 7; i < 10; i++) parameters.floats[at + i] = pose.values[i];
}

/** A position, and a pose's rotation. */
function writePlace(origin: Vector3, position: Float64Array, { values }: Pose, at: number): void {
  const { floats } = parameters;
  floats[at] = position[0] - origin[0];
  floats[at + 1] = position[1] - origin[1];
  floats[at + 2] = position[2] - origin[2];
  floats[at + 3] = values[3];
  floats[at + 4] = values[4];
  floats[at + 5] = values[5];
  floats[at + 6] = values[6];
}
