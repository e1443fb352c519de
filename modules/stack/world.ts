/** Colliders and force fields. An effect lists its own in its own space, and a game gives more in the world's. */
import { choice, list, type ListField, number, type Values, vector } from '../fields/fields';
import { memoized } from '../base/memoized';
import { limits } from '../base/limits';
import { Pose } from '../base/pose';
import type { Host } from './module';

const placeFields = {
  position: vector([0, 0, 0], { unit: 'm', help: 'Its centre.' }),
  rotation: vector([0, 0, 0], { unit: '°', help: 'About Z, then X, then Y.' }),
};

export const colliderFields = {
  shape: choice(['plane', 'sphere', 'box', 'capsule'], {
    help: 'A plane faces its +Y and is solid behind. A capsule lies along its Y.',
  }),
  ...placeFields,
  size: vector([1, 1, 1], { unit: 'm', min: 0, when: { shape: ['box'] }, help: 'Its full width, height and depth.' }),
  radius: number(0.5, { unit: 'm', min: 0, when: { shape: ['sphere', 'capsule'] }, help: 'Its radius.' }),
  height: number(2, { unit: 'm', min: 0, when: { shape: ['capsule'] }, help: 'From tip to tip.' }),
};

const bounded = { shape: ['sphere', 'cylinder', 'box'] };

export const forceFieldFields = {
  type: choice(['directional', 'attractor', 'vortex', 'drag', 'wind'], {
    help: 'What it does. A vortex turns about its Y.',
  }),
  strength: number(1, {
    help: 'An acceleration in m/s²; for a vortex its speed in m/s; for drag the rate at which speed is lost, per second.',
  }),
  direction: vector([1, 0, 0], {
    when: { type: ['directional', 'wind'] },
    help: 'Which way it pushes, in its own axes.',
  }),
  attraction: number(5, {
    unit: '/s',
    min: 0,
    when: { type: ['vortex'] },
    help: 'How quickly particles take up its motion.',
  }),
  pulseMagnitude: number(0.5, {
    min: 0,
    when: { type: ['wind'] },
    help: 'The size of gusts, as a share of the strength.',
  }),
  pulseFrequency: number(0.25, { unit: '/s', min: 0, when: { type: ['wind'] }, help: 'How often gusts come.' }),
  shape: choice(['everywhere', 'sphere', 'cylinder', 'box'], { help: 'Where it acts. A cylinder lies along its Y.' }),
  ...placeFields,
  startRange: number(0, {
    unit: 'm',
    min: 0,
    when: bounded,
    help: 'It has its full strength this far from the centre.',
  }),
  endRange: number(1, { unit: 'm', min: 0, when: bounded, help: 'It fades to nothing at this distance.' }),
  length: number(2, { unit: 'm', min: 0, when: { shape: ['cylinder'] }, help: 'From end to end.' }),
};

export type Collider = Values<typeof colliderFields>;
export type ForceField = Values<typeof forceFieldFields>;

export function colliderList(help: string): ListField<typeof colliderFields> {
  return list(colliderFields, { maxLength: limits.colliders, onHost: true, help });
}

export function forceFieldList(help: string): ListField<typeof forceFieldFields> {
  return list(forceFieldFields, { maxLength: limits.colliders, onHost: true, help });
}

export const worldFields = {
  colliders: colliderList('What `world` collision hits.'),
  triggers: colliderList('What Triggers watch, besides their own.'),
  forceFields: forceFieldList('What External Forces feel, besides their own.'),
};

export type World = Values<typeof worldFields>;
/** Each field that is left out has its default. */
export type WorldInput = { readonly [Name in keyof World]?: readonly Partial<World[Name][number]>[] };

const ownPose = memoized(({ position, rotation }: Values<typeof placeFields>) =>
  Pose.of({ position, rotation, scale: [1, 1, 1] }),
);
const placed = new Pose();

/** A centre and three axes. */
export const placeWords = 12;
const fedPlace = new Float32Array(placeWords);

/** Feeds a thing's place in the world, and returns it, with the effect's scale, until the next call. */
export function feedPlace(thing: Values<typeof placeFields>, isOwn: boolean, host: Host): Pose {
  placed.copy(ownPose(thing));
  if (isOwn) placed.applyParent(host.effectPose);
  for (let i = 0; i < 3; i++) fedPlace[i] = placed.values[i];
  for (let i = 0; i < 9; i++) fedPlace[3 + i] = placed.axisPart(Math.floor(i / 3), i % 3);
  host.writeAll(fedPlace);
  return placed;
}
