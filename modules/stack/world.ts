/** Colliders and force fields. An effect lists its own in its own space, and a game gives more in the world's. */
import { doc } from '../fields/editor-only';
import { choice, list, type ListField, number, type Values, vector } from '../fields/fields';
import { memoized } from '../base/memoized';
import { limits } from '../base/limits';
import { cofactors, type Matrix3 } from '../base/matrix3';
import { Pose } from '../base/pose';
import type { Given, Vector3 } from '../fields/values';

const placeFields = {
  position: vector([0, 0, 0], { unit: 'm', help: doc('Its centre.') }),
  rotation: vector([0, 0, 0], { unit: '°', help: doc('About Z, then X, then Y.') }),
};

export const colliderFields = {
  shape: choice(['plane', 'sphere', 'box', 'capsule'], {
    help: doc('A plane faces its +Y and is solid behind. A capsule lies along its Y.'),
  }),
  ...placeFields,
  size: vector([1, 1, 1], {
    unit: 'm',
    min: 0,
    when: { shape: ['box'] },
    help: doc('Its full width, height and depth.'),
  }),
  radius: number(0.5, { unit: 'm', min: 0, when: { shape: ['sphere', 'capsule'] }, help: doc('Its radius.') }),
  height: number(2, { unit: 'm', min: 0, when: { shape: ['capsule'] }, help: doc('From tip to tip.') }),
};

const bounded = { shape: ['sphere', 'cylinder', 'box'] };

export const forceFieldFields = {
  type: choice(['directional', 'attractor', 'vortex', 'drag', 'wind'], {
    help: doc('What it does. A vortex turns about its Y.'),
  }),
  strength: number(1, {
    help: doc(
      'An acceleration in m/s²; for a vortex its speed in m/s; for drag the rate at which speed is lost, per second.',
    ),
  }),
  direction: vector([1, 0, 0], {
    when: { type: ['directional', 'wind'] },
    help: doc('Which way it pushes, in its own axes.'),
  }),
  attraction: number(5, {
    unit: '/s',
    min: 0,
    when: { type: ['vortex'] },
    help: doc('How quickly particles take up its motion.'),
  }),
  pulseMagnitude: number(0.5, {
    min: 0,
    when: { type: ['wind'] },
    help: doc('The size of gusts, as a share of the strength.'),
  }),
  pulseFrequency: number(0.25, { unit: '/s', min: 0, when: { type: ['wind'] }, help: doc('How often gusts come.') }),
  shape: choice(['everywhere', 'sphere', 'cylinder', 'box'], {
    help: doc('Where it acts. A cylinder lies along its Y.'),
  }),
  ...placeFields,
  startRange: number(0, {
    unit: 'm',
    min: 0,
    when: bounded,
    help: doc('It has its full strength this far from the centre.'),
  }),
  endRange: number(1, { unit: 'm', min: 0, when: bounded, help: doc('It fades to nothing at this distance.') }),
  length: number(2, { unit: 'm', min: 0, when: { shape: ['cylinder'] }, help: doc('From end to end.') }),
};

export type Collider = Values<typeof colliderFields>;
export type ForceField = Values<typeof forceFieldFields>;

/** The most speed that it can add in a second. */
export function strongestPull({ type, strength, attraction, pulseMagnitude }: ForceField): number {
  return (
    Math.abs(strength) * { directional: 1, attractor: 1, wind: 1 + pulseMagnitude, vortex: attraction, drag: 0 }[type]
  );
}

export function colliderList(help: string): ListField<typeof colliderFields> {
  return list(colliderFields, { maxLength: limits.colliders, onHost: true, help });
}

export function forceFieldList(help: string): ListField<typeof forceFieldFields> {
  return list(forceFieldFields, { maxLength: limits.colliders, onHost: true, help });
}

export const worldFields = {
  colliders: colliderList(doc('What `world` collision hits.')),
  triggers: colliderList(doc('What Triggers watch, besides their own.')),
  forceFields: forceFieldList(doc('What External Forces feel, besides their own.')),
};

export type World = Values<typeof worldFields>;
/** Each field that is left out has its default. */
export type WorldInput = { readonly [Name in keyof World]?: readonly Partial<Given<World[Name][number]>>[] };

export const emptyWorld: World = { colliders: [], triggers: [], forceFields: [] };

export type Placeable = Collider | ForceField;

export interface Move {
  readonly from: Pose;
  readonly to: Pose;
}

/** For each entry of the lists `of` a world, its move in one step, if it has one. */
export type WorldMoves = { readonly of: World } & Record<keyof World, readonly (Move | undefined)[]>;

/** In metres and radians a second. Anything faster has been put somewhere else, and has not passed what lies between. */
const fastest = { move: 100, turn: 20 * Math.PI };

/** Between their centres, and between their scales, which for a collider's own pose are its extents. */
export function apart(a: Pose, b: Pose): number {
  let grown = 0;
  for (let i = 7; i < 10; i++) grown = Math.max(grown, Math.abs(a.values[i] - b.values[i]));
  return a.distanceTo(b) + grown;
}

export function isJump(from: Pose, to: Pose, seconds: number): boolean {
  let dot = 0;
  for (let i = 3; i < 7; i++) dot += from.values[i] * to.values[i];
  const turn = 2 * Math.acos(Math.min(Math.abs(dot), 1));
  return apart(from, to) > fastest.move * seconds || turn > fastest.turn * seconds;
}

/** Never changed. */
export const poseOf = memoized(({ position, rotation }: Placeable) =>
  Pose.of({ position, rotation, scale: [1, 1, 1] }),
);
const placed = new Pose();

/** In the world, with the effect's scale, until the next call. */
export function placeOf(thing: Placeable, isOwn: boolean, host: { readonly effectPose: Pose }): Pose {
  return isOwn ? placed.copy(poseOf(thing)).applyParent(host.effectPose) : poseOf(thing);
}

/** A centre and three axes, which are square to each other and may be mirrored. */
export const placeWords = 12;

/** Under a skew, a thing that `isFlat` keeps the slope of its top, and any other the line of its Y. */
export function writePlace(
  pose: Pose,
  isFlat: boolean,
  { origin }: { readonly origin: Vector3 },
  into: Float64Array,
): void {
  const axes = pose.skew && squared(pose.unitAxes(), isFlat);
  for (let axis = 0; axis < 3; axis++) {
    into[axis] = pose.values[axis] - origin[axis];
    for (let part = 0; part < 3; part++)
      into[3 + 3 * axis + part] = (axes ? axes[3 * axis + part] : pose.axisPart(axis, part)) * pose.sign(axis);
  }
}

function squared(axes: Matrix3, isFlat: boolean): Matrix3 {
  const y = (isFlat ? cofactors(axes) : axes).slice(3, 6);
  const z = cofactors([...axes.slice(0, 3), ...y, 0, 0, 0]).slice(6);
  const x = cofactors([0, 0, 0, ...y, ...z]).slice(0, 3);
  return [x, y, z].flatMap((axis) => axis.map((part) => part / (Math.hypot(...axis) || 1)));
}
