/** The fields of an entry of `meshes`, and of its dissolve. */
import { doc } from '../fields/editor-only';
import {
  choice,
  color,
  curve,
  image,
  integer,
  list,
  model,
  number,
  parameterName,
  text,
  toggle,
  type Values,
  vector,
} from '../fields/fields';

export const meshFields = {
  name: text('Mesh', { help: doc('The name that a game, a Shape and a mask find the mesh by.') }),
  model: model('builtin:box', {
    help: doc('A glTF model keeps its materials. Other formats and built-in models are grey.'),
  }),
  animation: text('', { help: doc("The name of the model's animation to play. Empty means the rest pose.") }),
  animationSpeed: number(1, { help: doc('Scales the time of the animation.') }),
  loopAnimation: toggle(true, { help: doc('When off, the last pose is held.') }),
  sockets: list(
    {
      point: parameterName(['point'], { help: doc('The parameter that rides on the bone, until a game sets it.') }),
      bone: text('', { help: doc('The name of a joint or a node of the model. Empty means the model itself.') }),
      position: vector([0, 0, 0], { unit: doc('m'), help: doc("In the bone's space.") }),
    },
    { maxLength: 16, help: doc("Points that follow the model's animation, such as the two ends of a blade.") },
  ),
};

const share = { min: 0, max: 1 };
const hdr = { max: 64 };
/** A mesh that shares another's mask takes these from it. */
const ownMask = { mask: [''] };
const onSphere = { ...ownMask, shape: ['sphere'] };
const onHit = { ...onSphere, centerMode: ['hit'] };

export const dissolveFields = {
  mask: text('', {
    label: doc('Share Mask Of'),
    help: doc('The name of another mesh. Both then go as one object, by the amount and shape of that one.'),
  }),
  amount: curve(0, {
    ...share,
    onHost: true,
    when: ownMask,
    help: doc('0 is whole and 1 is gone. A curve runs over the duration.'),
  }),
  duration: number(1, {
    unit: doc('s'),
    min: 0.001,
    when: ownMask,
    help: doc("The time from 0 to 1 on the amount's curve."),
  }),
  shape: choice(['noise', 'direction', 'sphere'], {
    when: ownMask,
    help: doc('Crumbling all over, a sweep, or a hole that grows from a centre.'),
  }),
  direction: vector([0, 1, 0], {
    when: { ...ownMask, shape: ['direction'] },
    help: doc('The way that the sweep travels, in the world.'),
  }),
  centerMode: choice(['centroid', 'point', 'hit'], {
    label: doc('Center'),
    when: onSphere,
    help: doc(
      'The middle of the posed surface, a point, or a hit that is fixed to the surface. A file that gives `center` or `hitTriangle` may leave this out.',
    ),
  }),
  center: vector([0, 0, 0], {
    unit: doc('m'),
    label: doc('Point'),
    when: { ...onSphere, centerMode: ['point'] },
    help: doc("In the model's own space."),
  }),
  hitTriangle: integer(0, { min: 0, when: onHit, help: doc("Which of the model's triangles was hit.") }),
  hitWeights: vector([1, 0, 0], {
    ...share,
    when: onHit,
    help: doc('How near the hit is to each corner of the triangle.'),
  }),
  hitTime: number(0, {
    unit: doc('s'),
    min: 0,
    when: onHit,
    help: doc('Distances are measured in the pose at this time.'),
  }),
  invert: toggle(false, { when: onSphere, help: doc('Goes from the outside in, and the centre last.') }),
  noiseStrength: number(0.2, {
    ...share,
    when: { ...ownMask, shape: ['direction', 'sphere'] },
    help: doc('0 cuts cleanly along the shape, and 1 is noise alone.'),
  }),
  noiseScale: number(8, { min: 0.1, max: 1000, help: doc("How many blotches fit along the model's longest side.") }),
  noiseTexture: image({
    none: doc('Built-in noise'),
    help: doc('An image whose red replaces the built-in noise. It covers 8 blotches, and repeats.'),
  }),
  edgeWidth: number(0.04, {
    ...share,
    help: doc('As a share of the whole dissolve. Edge particles are born within it.'),
  }),
  glowWidth: number(0.12, { ...share, help: doc('How far ahead of the cut the glow reaches.') }),
  edgeColor: color([2, 1.3, 0.5, 1], {
    ...hdr,
    onHost: true,
    help: doc('The colour at the cut. Alpha is how much of it shows.'),
  }),
  glowColor: color([1, 0.3, 0.05, 1], { ...hdr, onHost: true, help: doc('Half mixed into the surface near the cut.') }),
  insideColor: color([0.2, 0.05, 0.02, 1], {
    ...hdr,
    onHost: true,
    help: doc('Of the back faces that are seen through the holes.'),
  }),
  swell: number(0, { unit: doc('m'), help: doc('Lifts vertices along their normals as the glow reaches them.') }),
  pull: number(0, {
    ...share,
    help: doc('The share of the way to the pull point that a vertex has come when it vanishes.'),
  }),
  pullPoint: vector([0, 0, 0], { unit: doc('m'), help: doc("In the model's own space.") }),
  pullWidth: number(0.3, { ...share, help: doc('How far ahead of the cut the pull begins.') }),
};

export type Dissolve = Values<typeof dissolveFields>;
