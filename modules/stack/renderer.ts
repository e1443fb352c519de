import { choice, type Fields, integer, number } from '../fields/fields';
import { type FieldsOf, joinedFields } from './joined-fields';
import { defineModule } from './module';
import type { RenderMode } from './render-modes/render-mode';
import { type RenderModeName, renderModes } from './render-modes/render-modes';
import { sharedFields } from './render-modes/shared-fields';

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
  title: 'Renderer',
  help: 'The geometry that is drawn for each particle, and the order in which it is drawn.',
  notes: [
    'A stretched quad is size Y × `lengthScale` + speed × `velocityScale` long and size X wide. The left of its texture is at the particle and the rest trails behind. It ignores rotation, and one that stops keeps its last heading. One that has never moved points up. The limits on screen size hold its width alone.',
    'Horizontal and vertical billboards are drawn at 1/√2 of the size, and take only the rotation about Z. The top of a horizontal one is toward +Z.',
    'Rotation is about Z, then X, then Y, within the axes of the alignment. Positive Z turns a quad clockwise, and a mesh the other way. A mesh with no 3D rotation turns about its Z axis.',
    'With `shape.alignToDirection`, the view, world and local alignments all take the axes of the simulation space, so particles point where they were aimed.',
    "A pivot moves the geometry off the particle, which it still turns about: (0, 0.5, 0) stands a billboard on its lower edge. For a stretched quad Y runs along the motion. A quad's Z is a share of its width, unless it is turned in 3D or by its emitter or velocity.",
    'A `flip` of all zeros is off and costs nothing. Turning it on builds one small kernel, as a change of mode does.',
    'A mesh is its model in the rest pose, with its vertex colours and without its materials. Like a quad, it shows both faces, and writes depth only when the blend is opaque.',
    'Sorting is stable, so particles that tie stay in order of birth, and it is the same on both back ends. It takes linear time, and a second copy of the draw records. The first camera of a frame sets the order for all.',
    "Systems are drawn by `sortingOrder`, and then from far to near by the distance of their emitters plus `sortingFudge`. Those that tie are drawn in the order in which they were made. Trails are drawn just before their own particles. The scene's other transparent meshes count as order 0.",
    'Left out: `cameraVelocityScale`, freeform stretching, `allowRoll`, `normalDirection`, and a choice among several meshes.',
  ],
  alwaysOn: true,
  fields: {
    renderMode: choice(
      modes.map(([name]) => name),
      {
        help: 'A billboard is a square. A stretched one follows the motion, a horizontal one lies flat, and a vertical one stays upright.',
      },
    ),
    ...byMode(joinedFields(Object.values(renderModes).reverse()) as FieldsOf<typeof renderModes>),
    ...byMode(sharedFields),
    sortingOrder: integer(0, {
      min: -32768,
      max: 32767,
      onHost: true,
      help: 'A system is drawn over all those with a lower order.',
    }),
    sortingFudge: number(0, {
      unit: 'm',
      onHost: true,
      help: 'Is added to the distance by which systems of one order are sorted. Lower is nearer.',
    }),
  },
});
