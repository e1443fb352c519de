import { lazy } from '../base/lazy';
import { doc, editorOnly } from '../fields/editor-only';
import { defineModule } from './module';
import { fields, isMesh, type ShapeValues } from './shape/fields';
import { place } from './shape/place';
import { samplePrimitive } from './shape/primitives';
import { rareShapeCode } from './shape/rare-code';
import { sweepModeOf, sweepOf, sweeps, sweptShare } from './shape/sweep';
import { nothing, same } from './unity-layout';
import { shapeOutline, sizeKnobs } from './gizmos/shape-outline';
import { modelOutline } from './gizmos/model-outline';
import { modelRadius } from './geometry';

export const tableCode = lazy(() => import('./shape/table-code'));

export const hasTable = ({ shapeType, useTexture }: ShapeValues): boolean =>
  isMesh(shapeType) || shapeType === 'dissolveEdge' || useTexture;

export const isRare = (shape: ShapeValues): boolean => /^box./.test(shape.shapeType) || sweepModeOf(shape) !== 'random';

const sweepRows = (name: string, path: string): Record<string, string> => ({
  [`${name}Mode`]: `${path}.mode`,
  [`${name}Spread`]: `${path}.spread`,
  [`${name}Speed`]: `${path}.speed`,
});

/** Before its own scale. */
function radiusOf({ shapeType: type, radius, length, donutRadius, mesh }: ShapeValues): number {
  if (type === 'dissolveEdge' || type === 'skinnedMeshRenderer') return Infinity;
  if (isMesh(type)) return modelRadius(mesh);
  if (/^(box|rectangle)/.test(type)) return 1;
  return radius + Math.abs(type === 'coneVolume' ? length : type === 'donut' ? donutRadius : 0);
}

/** Picks a point and a direction, then scales, randomizes, rotates and offsets them. */
export const shape = defineModule({
  title: doc('Shape'),
  help: doc('Where particles are born and which way they leave. When off, they leave the origin along +Z.'),
  notes: editorOnly([
    'A box shell picks its faces by area and a box edge its edges by length, after scaling. Thick walls are denser where they overlap.',
    'Loop and Ping Pong place each birth by its exact time. Their speed is read at the end of each step, and a speed between two values uses the middle.',
    "Burst Spread puts birth i of n at i/n of a whole circle or of a mesh, and at i/(n − 1) of an open arc or an edge, so that both ends are used. A call of `emit` counts as a burst, and so do one step's births by rate.",
    'Scale comes first, so Normal Offset and Randomize Position are in metres. The direction is randomized, then spherized.',
    'A mesh is measured before the scale of the shape. A vertex or an edge that the model repeats along a seam counts each time.',
    'Skinned Mesh Renderer poses the model once a step, at the time of the end of the step, and measures it in that pose. A negative speed plays from the end. Posing costs CPU time in proportion to the vertices, on both back ends.',
    'Without its model a mesh shape emits from its centre along +Z, and without its animation from the rest pose. A missing texture tints and clips nothing.',
    "A texture follows a mesh's UVs and repeats. On the other shapes it lies in the XY plane and just covers the shape, or the base of a cone. Clipped particles are not replaced.",
    "Dissolve Edge emits from where a mesh of the effect is within its `edgeWidth` of vanishing, evenly by area, as posed at the end of the step. The system's transform does not move it. Births are dropped while the mesh is whole or gone. Each step offers 256 fresh points, so more births than that share them.",
  ]),
  fields,
  remembers: 1,
  needsFeed: (settings) => sweeps(settings) || hasTable(settings),
  feed(settings, host) {
    if (sweeps(settings)) rareShapeCode.code.feedSweep(settings, sweepOf(settings)!, host);
    if (!host.hasBirths) return;
    if (settings.shapeType === 'dissolveEdge') tableCode.code.feedEdge(settings, host);
    else if (hasTable(settings)) tableCode.code.feedTable(settings, host);
  },
  birth(inputs, context) {
    const { newborn, random, table } = context;
    const { shapeType } = inputs;
    if (inputs.alignToDirection) newborn.aligned = true;
    if (shapeType === 'dissolveEdge') return place(inputs, tableCode.code.sampleEdge(context), random, newborn);
    const along = sweptShare(inputs, context);
    const [placed, sample] = isMesh(shapeType)
      ? tableCode.code.sampleMesh(inputs, along, context)
      : [inputs, samplePrimitive(shapeType, inputs, along, random)];
    place(placed, sample, random, newborn);
    if (sample.color) newborn.color = newborn.color.mul(sample.color);
    if (inputs.useTexture) tableCode.code.applyTexture(inputs, table, sample.uv, newborn);
  },
  reach(settings, reach) {
    const { scale, normalOffset, randomPositionAmount, position } = settings;
    const scaled = radiusOf(settings) * Math.max(...scale.map(Math.abs));
    reach.distance += scaled + Math.abs(normalOffset) + 2 * randomPositionAmount + Math.hypot(...position);
  },
  gizmos: editorOnly((values, assets) => {
    if (values.shapeType === 'dissolveEdge') return [{ mesh: values.dissolvingMesh }];
    const outline = shapeOutline(values, () => {
      const surface = assets?.model(values.mesh)?.rest;
      return surface ? modelOutline(surface) : [];
    });
    const scaleKnobs = sizeKnobs(values);
    return [{ label: 'Shape', kind: 'shape', path: [], fields, values, space: 'emitter', outline, scaleKnobs }];
  }),
  unity: editorOnly({
    block: 'ShapeModule',
    rows: {
      shapeType: {
        path: 'type',
        options: {
          0: 'sphere',
          2: 'hemisphere',
          4: 'cone',
          5: 'box',
          6: 'mesh',
          8: 'coneVolume',
          10: 'circle',
          12: 'singleSidedEdge',
          13: 'mesh',
          14: 'mesh',
          15: 'boxShell',
          16: 'boxEdge',
          17: 'donut',
          18: 'rectangle',
          19: 'rectangle',
          20: 'rectangle',
        },
        nearest: { 19: 'Sprite', 20: 'Sprite Renderer' },
      },
      ...same('angle', 'length', 'boxThickness', 'radiusThickness', 'donutRadius'),
      position: 'm_Position',
      rotation: 'm_Rotation',
      scale: 'm_Scale',
      meshShapeType: 'placementMode',
      normalOffset: 'm_MeshNormalOffset',
      ...sweepRows('meshSpawn', 'm_MeshSpawn'),
      mesh: null,
      useMeshColors: 'm_UseMeshColors',
      useTexture: null,
      texture: null,
      textureClipChannel: 'm_TextureClipChannel',
      textureClipThreshold: 'm_TextureClipThreshold',
      textureColorAffectsParticles: 'm_TextureColorAffectsParticles',
      textureAlphaAffectsParticles: 'm_TextureAlphaAffectsParticles',
      textureBilinearFiltering: 'm_TextureBilinearFiltering',
      ...same('alignToDirection', 'randomDirectionAmount', 'sphericalDirectionAmount', 'randomPositionAmount'),
      radius: 'radius.value',
      ...sweepRows('radius', 'radius'),
      arc: 'arc.value',
      ...sweepRows('arc', 'arc'),
    },
    rest: {
      serializedVersion: 6,
      m_MeshMaterialIndex: 0,
      m_Mesh: nothing,
      m_MeshRenderer: nothing,
      m_SkinnedMeshRenderer: nothing,
      m_Sprite: nothing,
      m_SpriteRenderer: nothing,
      m_UseMeshMaterialIndex: 0,
      m_Texture: nothing,
      m_TextureUVChannel: 0,
    },
    lost: {
      m_UseMeshMaterialIndex: 'emitting from one material alone',
      m_TextureUVChannel: "the texture's UV channel",
    },
  }),
});
