import { doc, editorOnly } from '../fields/editor-only';
import { choice, type Fields, integer, number } from '../fields/fields';
import { type FieldsOf, joinedFields } from './joined-fields';
import { defineModule } from './module';
import type { RenderMode } from './render-modes/render-mode';
import { type RenderModeName, renderModeOf, renderModes } from './render-modes/render-modes';
import { sharedFields } from './render-modes/shared-fields';
import { nothing } from './unity-layout';

const modes = Object.entries(renderModes) as [RenderModeName, RenderMode][];

/** Each applies in the modes that have it or use it. */
function byMode<F extends Fields>(fields: F): F {
  const entries = Object.entries(fields).map(([name, field]) => {
    const users = modes.filter(([, mode]) => name in mode.fields || mode.uses.some((used) => used === name));
    return [name, { ...field, when: { renderMode: users.map(([mode]) => mode), ...field.when } }];
  });
  return Object.fromEntries(entries);
}

/** Says what geometry stands for a particle. Its behaviour is in `render-modes/`. */
export const renderer = defineModule({
  title: doc('Renderer'),
  help: doc('The geometry that is drawn for each particle, and the order in which it is drawn.'),
  notes: editorOnly([
    'A stretched quad is size Y × `lengthScale` + speed × `velocityScale` long and size X wide. The left of its texture is at the particle and the rest trails behind. It ignores rotation, and one that stops keeps its last heading. One that has never moved points up. The limits on screen size hold its width alone.',
    'Horizontal and vertical billboards are drawn at 1/√2 of the size, and take only the rotation about Z. The top of a horizontal one is toward +Z.',
    'Rotation is about Z, then X, then Y, within the axes of the alignment. Positive Z turns a quad clockwise, and a mesh the other way. A mesh with no 3D rotation turns about its Z axis.',
    'With `shape.alignToDirection`, the view, world and local alignments all take the axes of the simulation space, so particles point where they were aimed.',
    "A pivot moves the geometry off the particle, which it still turns about: (0, 0.5, 0) stands a billboard on its lower edge. For a stretched quad Y runs along the motion. A quad's Z is a share of its width, unless it is turned in 3D or by its emitter or velocity.",
    'A `flip` of all zeros is off and costs nothing. Turning it on builds one small kernel, as a change of mode does.',
    'A mesh is its model in the rest pose, with its vertex colours and without its materials. Like a quad, it shows both faces, and writes depth only when the blend is opaque.',
    'Sorting is stable, so particles that tie stay in order of birth, and it is the same on both back ends. It takes linear time, and a second copy of the draw records. Each active camera gets its own order.',
    "Systems are drawn by `sortingOrder`, and then from far to near by the distance of their emitters plus `sortingFudge`. Those that tie are drawn in the order in which they were made. Trails are drawn just before their own particles. The scene's other transparent meshes count as order 0.",
    '[Geometry](../geometry.md) describes rings, decals, several models, and stretching by the camera.',
  ]),
  alwaysOn: true,
  fields: {
    renderMode: choice(
      modes.map(([name]) => name),
      {
        help: doc(
          'A billboard is a square. A stretched one follows the motion, a horizontal one lies flat, and a vertical one stays upright. A decal is projected on the ground.',
        ),
      },
    ),
    ...byMode(joinedFields(Object.values(renderModes).reverse()) as FieldsOf<typeof renderModes>),
    ...byMode(sharedFields),
    sortingOrder: integer(0, {
      min: -32768,
      max: 32767,
      onHost: true,
      help: doc('A system is drawn over all those with a lower order.'),
    }),
    sortingFudge: number(0, {
      unit: doc('m'),
      onHost: true,
      help: doc('Is added to the distance by which systems of one order are sorted. Lower is nearer.'),
    }),
  },
  reach(renderer, reach) {
    const extent = renderModeOf({ renderer }).extent(renderer);
    reach.margins.push(extent);
    reach.distance += extent.distance ?? 0;
  },
  unity: editorOnly({
    block: '',
    rows: {
      renderMode: {
        path: 'm_RenderMode',
        options: ['billboard', 'stretch', 'horizontalBillboard', 'verticalBillboard', 'mesh', 'none'],
      },
      model: null,
      ring: null,
      modelScale: null,
      modelWeight: null,
      otherModels: null,
      sortMode: 'm_SortMode',
      minParticleSize: 'm_MinParticleSize',
      maxParticleSize: 'm_MaxParticleSize',
      velocityScale: 'm_VelocityScale',
      lengthScale: 'm_LengthScale',
      cameraVelocityScale: 'm_CameraVelocityScale',
      freeformStretching: 'm_FreeformStretching',
      rotateWithStretchDirection: 'm_RotateWithStretchDirection',
      normalDirection: 'm_NormalDirection',
      allowRoll: 'm_AllowRoll',
      sortingFudge: 'm_SortingFudge',
      sortingOrder: 'm_SortingOrder',
      alignment: 'm_RenderAlignment',
      pivot: 'm_Pivot',
      flip: 'm_Flip',
    },
    rest: {
      serializedVersion: 7,
      m_Enabled: 1,
      m_CastShadows: 0,
      m_ReceiveShadows: 0,
      m_DynamicOccludee: 1,
      m_StaticShadowCaster: 0,
      m_MotionVectors: 1,
      m_LightProbeUsage: 0,
      m_ReflectionProbeUsage: 0,
      m_RenderingLayerMask: 1,
      m_RendererPriority: 0,
      m_Materials: [],
      m_SortingLayerID: 0,
      m_SortingLayer: 0,
      m_MaskInteraction: 0,
      m_MeshDistribution: 0,
      m_ShadowBias: 0,
      m_EnableGPUInstancing: 1,
      m_ApplyActiveColorSpace: 1,
      m_UseCustomVertexStreams: 0,
      m_VertexStreams: '00010304',
      m_UseCustomTrailVertexStreams: 0,
      m_TrailVertexStreams: '00010304',
      ...Object.fromEntries(['', 1, 2, 3].map((slot) => [`m_Mesh${slot}`, nothing])),
      ...Object.fromEntries(['', 1, 2, 3].map((slot) => [`m_MeshWeighting${slot}`, 1])),
    },
    lost: {
      m_CastShadows: 'casting shadows',
      m_SortingLayerID: 'the sorting layer',
      m_MaskInteraction: 'sprite masking',
      m_UseCustomTrailVertexStreams: 'custom vertex streams for trails',
    },
  }),
});
