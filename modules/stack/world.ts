/** Colliders and force fields. An effect lists its own in its own space, and a game gives more in the world's. */
import { doc, editorOnly } from '../fields/editor-only';
import {
  choice,
  type Fields,
  list,
  type ListField,
  number,
  parameterName,
  type Values,
  vector,
} from '../fields/fields';
import { limits } from '../base/limits';
import type { Pose } from '../base/pose';
import type { Given } from '../fields/values';
import type { HeightField } from './height-field';

const placeFields = {
  position: vector([0, 0, 0], { unit: doc('m'), help: doc('Its centre.') }),
  rotation: vector([0, 0, 0], { unit: doc('°'), help: doc('About Z, then X, then Y.') }),
};

export const colliderFields = {
  shape: choice(['plane', 'sphere', 'box', 'capsule'], {
    help: doc('A plane faces its +Y and is solid behind. A capsule lies along its Y.'),
  }),
  ...placeFields,
  size: vector([1, 1, 1], {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shape: ['box'] }),
    help: doc('Its full width, height and depth.'),
  }),
  radius: number(0.5, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shape: ['sphere', 'capsule'] }),
    help: doc('Its radius.'),
  }),
  height: number(2, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shape: ['capsule'] }),
    help: doc('From tip to tip.'),
  }),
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
    when: editorOnly({ type: ['directional', 'wind'] }),
    help: doc('Which way it pushes, in its own axes.'),
  }),
  attraction: number(5, {
    unit: doc('/s'),
    min: 0,
    when: editorOnly({ type: ['vortex'] }),
    help: doc('How quickly particles take up its motion.'),
  }),
  pulseMagnitude: number(0.5, {
    min: 0,
    when: editorOnly({ type: ['wind'] }),
    help: doc('The size of gusts, as a share of the strength.'),
  }),
  pulseFrequency: number(0.25, {
    unit: doc('/s'),
    min: 0,
    when: editorOnly({ type: ['wind'] }),
    help: doc('How often gusts come.'),
  }),
  shape: choice(['everywhere', 'sphere', 'cylinder', 'box'], {
    help: doc('Where it acts. A cylinder lies along its Y.'),
  }),
  ...placeFields,
  startRange: number(0, {
    unit: doc('m'),
    min: 0,
    when: editorOnly(bounded),
    help: doc('It has its full strength this far from the centre.'),
  }),
  endRange: number(1, {
    unit: doc('m'),
    min: 0,
    when: editorOnly(bounded),
    help: doc('It fades to nothing at this distance.'),
  }),
  length: number(2, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shape: ['cylinder'] }),
    help: doc('From end to end.'),
  }),
};

/** Only an effect's own have it. */
const pointField = {
  point: parameterName(['point'], { help: doc('A parameter to sit at. The position is then measured from there.') }),
};

export type Collider = Values<typeof colliderFields> & { readonly point?: string };
export type ForceField = Values<typeof forceFieldFields> & { readonly point?: string };

/** The most speed that it can add in a second. */
export function strongestPull({ type, strength, attraction, pulseMagnitude }: ForceField): number {
  return (
    Math.abs(strength) * { directional: 1, attractor: 1, wind: 1 + pulseMagnitude, vortex: attraction, drag: 0 }[type]
  );
}

function listOf<Item extends Fields>(item: Item, help: string): ListField<Item> {
  return list(item, { maxLength: limits.colliders, onHost: true, help });
}

export function colliderList(help: string): ListField<typeof colliderFields & typeof pointField> {
  return listOf({ ...colliderFields, ...pointField }, help);
}

export function forceFieldList(help: string): ListField<typeof forceFieldFields & typeof pointField> {
  return listOf({ ...forceFieldFields, ...pointField }, help);
}

export const worldFields = {
  colliders: listOf(colliderFields, doc('What `world` collision hits.')),
  triggers: listOf(colliderFields, doc('What Triggers watch, besides their own.')),
  forceFields: listOf(forceFieldFields, doc('What External Forces feel, besides their own.')),
};

export type WorldList = keyof typeof worldFields;
export type World = Values<typeof worldFields> & { readonly heightField?: HeightField | null };
/**
 * The game's surroundings, in world space: `heightField`, or `null` for none, and these lists. A field that is left out
 * has its default.
 */
export type WorldInput = { readonly [Name in WorldList]?: readonly Partial<Given<World[Name][number]>>[] } & Pick<
  World,
  'heightField'
>;

export const emptyWorld: World = { colliders: [], triggers: [], forceFields: [] };

export type Placeable = Collider | ForceField;

export interface Move {
  readonly from: Pose;
  readonly to: Pose;
}

/** For each entry of the lists `of` a world, its move in one step, if it has one. */
export type WorldMoves = { readonly of: World } & Record<WorldList, readonly (Move | undefined)[]>;
