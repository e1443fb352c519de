import { doc, editorOnly } from '../../fields/editor-only';
import { choice, curve, image, model, number, text, toggle, type Values, vector } from '../../fields/fields';
import type { Inputs } from '../module';

const cones = ['cone', 'coneVolume'] as const;
const round = ['sphere', 'hemisphere', ...cones, 'circle', 'donut'] as const;
const hollowBoxes = ['boxShell', 'boxEdge'] as const;
const meshes = ['mesh', 'skinnedMeshRenderer'] as const;
const placed = [...round, 'box', ...hollowBoxes, 'rectangle', 'singleSidedEdge', ...meshes] as const;

const sweepModes = ['random', 'loop', 'pingPong', 'burstSpread'] as const;
export type Sweep = 'arc' | 'radius' | 'meshSpawn';
export type SweepMode = (typeof sweepModes)[number];
const moving = ['loop', 'pingPong'] as const;
const sweepHelp = 'at random, moving along it, moving to and fro, or evenly within each burst.';
const spreadHelp = 'Above 0, births keep to multiples of this share of the way.';

const onEdge = { shapeType: ['singleSidedEdge'] };
const onMesh = { shapeType: meshes };
const onWireframe = { shapeType: meshes, meshShapeType: ['vertex', 'edge'] };
const onSkin = { shapeType: ['skinnedMeshRenderer'] };
const whenPlaced = { shapeType: placed };
const withTexture = { ...whenPlaced, useTexture: [true] };
const share = { min: 0, max: 1 };

export const fields = {
  shapeType: choice([...placed, 'dissolveEdge'], {
    default: 'cone',
    label: doc('Shape'),
    help: doc(
      'Cones, boxes and rectangles emit along +Z, an edge along +Y, a mesh along its normals, and the rest outward.',
    ),
  }),
  angle: number(25, {
    unit: doc('°'),
    min: 0,
    max: 90,
    when: editorOnly({ shapeType: cones }),
    help: doc('The tilt at the rim.'),
  }),
  radius: number(1, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shapeType: [...round, 'singleSidedEdge'] }),
    help: doc('The radius, or half the length of an edge.'),
  }),
  radiusMode: choice(sweepModes, { when: editorOnly(onEdge), help: doc(`Where on the edge births are: ${sweepHelp}`) }),
  radiusSpread: number(0, { ...share, when: editorOnly(onEdge), help: doc(spreadHelp) }),
  radiusSpeed: curve(1, {
    unit: doc('/s'),
    when: editorOnly({ ...onEdge, radiusMode: moving }),
    onHost: true,
    help: doc('Lengths of the edge each second.'),
  }),
  donutRadius: number(0.2, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shapeType: ['donut'] }),
    help: doc('The radius of the tube.'),
  }),
  radiusThickness: number(1, {
    ...share,
    when: editorOnly({ shapeType: round }),
    help: doc('0 emits from the rim alone; 1 fills the shape evenly.'),
  }),
  arc: number(360, {
    unit: doc('°'),
    min: 0,
    max: 360,
    when: editorOnly({ shapeType: round }),
    help: doc('The part of the circle in use, from +X toward +Y.'),
  }),
  arcMode: choice(sweepModes, {
    when: editorOnly({ shapeType: round }),
    help: doc(`Where on the arc births are: ${sweepHelp}`),
  }),
  arcSpread: number(0, { ...share, when: editorOnly({ shapeType: round }), help: doc(spreadHelp) }),
  arcSpeed: curve(1, {
    unit: doc('/s'),
    when: editorOnly({ shapeType: round, arcMode: moving }),
    onHost: true,
    help: doc('Whole turns each second, whatever the arc.'),
  }),
  length: number(5, {
    unit: doc('m'),
    min: 0,
    when: editorOnly({ shapeType: ['coneVolume'] }),
    help: doc('How far the volume reaches.'),
  }),
  boxThickness: vector([0, 0, 0], {
    ...share,
    when: editorOnly({ shapeType: hollowBoxes }),
    help: doc('For each axis, how far in from the outside births reach; 1 is the middle.'),
  }),

  mesh: model('', { when: onMesh, onHost: true, help: doc('A glTF, OBJ or FBX model, or a built-in one.') }),
  meshShapeType: choice(['vertex', 'edge', 'triangle'], {
    label: doc('Emit From'),
    when: editorOnly(onMesh),
    help: doc('Vertices equally, edges by length, or triangles by area.'),
  }),
  meshSpawnMode: choice(sweepModes, {
    label: doc('Spawn Mode'),
    when: editorOnly(onWireframe),
    help: doc(`Where in the list of vertices or edges births are: ${sweepHelp}`),
  }),
  meshSpawnSpread: number(0, {
    ...share,
    label: doc('Spawn Spread'),
    when: editorOnly(onWireframe),
    help: doc(spreadHelp),
  }),
  meshSpawnSpeed: curve(1, {
    unit: doc('/s'),
    label: doc('Spawn Speed'),
    when: editorOnly({ ...onWireframe, meshSpawnMode: moving }),
    onHost: true,
    help: doc('Passes over the whole model each second.'),
  }),
  animation: text('', {
    when: onSkin,
    onHost: true,
    help: doc("The name of the model's animation to follow. Empty means its first."),
  }),
  animationSpeed: number(1, { when: editorOnly(onSkin), onHost: true, help: doc('Scales the time of the animation.') }),
  loopAnimation: toggle(true, {
    when: editorOnly(onSkin),
    onHost: true,
    help: doc('When off, the last pose is held.'),
  }),
  useMeshColors: toggle(true, {
    when: editorOnly(onMesh),
    help: doc("Multiplies the start colour by the model's vertex colours."),
  }),
  dissolvingMesh: text('', {
    label: doc('Mesh'),
    when: editorOnly({ shapeType: ['dissolveEdge'] }),
    onHost: true,
    help: doc("The name of the effect's mesh on whose dissolving edge births are. Empty means its first."),
  }),
  normalOffset: number(0, {
    unit: doc('m'),
    when: editorOnly({ shapeType: [...meshes, 'dissolveEdge'] }),
    help: doc('Moves births off the surface, along its normal.'),
  }),

  useTexture: toggle(false, {
    when: editorOnly(whenPlaced),
    help: doc('Tints and clips particles by an image laid over the shape.'),
  }),
  texture: image({
    when: withTexture,
    onHost: true,
    help: doc('A PNG, JPEG, WebP, TGA or KTX2 image, or a built-in one.'),
  }),
  textureClipChannel: choice(['red', 'green', 'blue', 'alpha'], {
    default: 'alpha',
    label: doc('Clip Channel'),
    when: editorOnly(withTexture),
    help: doc('The channel that decides which particles are dropped.'),
  }),
  textureClipThreshold: number(0, {
    ...share,
    label: doc('Clip Threshold'),
    when: editorOnly(withTexture),
    help: doc('Particles are dropped where the channel is below this.'),
  }),
  textureColorAffectsParticles: toggle(true, {
    label: doc('Tint Color'),
    when: editorOnly(withTexture),
    help: doc("Multiplies the start colour by the image's."),
  }),
  textureAlphaAffectsParticles: toggle(true, {
    label: doc('Tint Alpha'),
    when: editorOnly(withTexture),
    help: doc("Multiplies the start alpha by the image's."),
  }),
  textureBilinearFiltering: toggle(false, {
    label: doc('Bilinear'),
    when: editorOnly(withTexture),
    help: doc('Blends the four nearest pixels.'),
  }),

  position: vector([0, 0, 0], {
    unit: doc('m'),
    when: editorOnly(whenPlaced),
    help: doc('Moves the shape from the emitter.'),
  }),
  rotation: vector([0, 0, 0], {
    unit: doc('°'),
    when: editorOnly(whenPlaced),
    help: doc('Turns the shape about Z, then X, then Y.'),
  }),
  scale: vector([1, 1, 1], {
    when: editorOnly(whenPlaced),
    help: doc('Stretches the shape. For a box or rectangle, its size in metres.'),
  }),
  alignToDirection: toggle(false, {
    help: doc('Turns each particle to its direction, with its start rotation on top.'),
  }),
  randomDirectionAmount: number(0, {
    ...share,
    label: doc('Randomize Direction'),
    help: doc('Blends the direction toward a random one.'),
  }),
  sphericalDirectionAmount: number(0, {
    ...share,
    label: doc('Spherize Direction'),
    help: doc("Blends the direction toward the one from the shape's centre."),
  }),
  randomPositionAmount: number(0, {
    unit: doc('m'),
    min: 0,
    label: doc('Randomize Position'),
    help: doc('Moves each birth by up to this much along each axis.'),
  }),
};

export type ShapeInputs = Inputs<typeof fields>;
export type ShapeValues = Values<typeof fields>;
export type ShapeType = ShapeValues['shapeType'];

export function isMesh(shapeType: ShapeType): shapeType is (typeof meshes)[number] {
  return (meshes as readonly ShapeType[]).includes(shapeType);
}

export function isRound(shapeType: ShapeType): boolean {
  return (round as readonly ShapeType[]).includes(shapeType);
}
