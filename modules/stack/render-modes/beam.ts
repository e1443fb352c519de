import type { Bool } from '../../../shaders/language/scalars';
import { lazy } from '../../base/lazy';
import { most } from '../../fields/curve-range';
import { doc, editorOnly } from '../../fields/editor-only';
import { choice, curve, gradient, group, integer, number, parameterName, toggle, vector } from '../../fields/fields';
import { type Geometry, quad } from '../geometry';
import { defineRenderMode } from './render-mode';

export const beamShader = lazy(() => import('../../../shaders/particle/geometry/beam'));

const share = { min: 0, max: 1 };

/** A strip from each particle to a point, or through a path. Its behaviour is in `simulation/beams/`. */
export const beam = defineRenderMode({
  fields: {
    beam: group(
      {
        target: parameterName(['point', 'path'], {
          help: doc('The point that each beam runs to from its particle, or the path that it runs through.'),
        }),
        end: vector([0, 0, 5], {
          unit: doc('m'),
          when: editorOnly({ target: [''] }),
          help: doc("With no target: from each particle to the end of its beam, along the emitter's axes."),
        }),
        spread: number(0, {
          unit: doc('m'),
          min: 0,
          help: doc('Each beam misses its last point by up to this, in a random direction.'),
        }),
        widthOverBeam: curve(1, {
          label: doc('Width over Beam'),
          min: 0,
          help: doc("Multiplies the particle's size, from the particle to the target."),
        }),
        colorOverBeam: gradient([1, 1, 1, 1], {
          label: doc('Color over Beam'),
          help: doc("Multiplies the particle's colour, from the particle to the target."),
        }),
        head: curve(1, { ...share, help: doc("How much of the way the beam has come, over the particle's life.") }),
        tail: curve(0, { ...share, help: doc("How much of the way it has left behind, over the particle's life.") }),
        textureMode: choice(['stretch', 'tile'], { help: doc('Once over the whole beam, or once a metre.') }),
        textureScale: number(1, { help: doc('Multiplies how often the texture repeats along the beam.') }),
        segments: integer(32, { min: 1, max: 256, help: doc('From each point to the next.') }),
        amplitude: curve(0, {
          unit: doc('m'),
          min: 0,
          help: doc("The furthest that noise bends the beam aside, over the particle's life."),
        }),
        frequency: number(4, { min: 0, max: 1000, help: doc('The large bends from each point to the next.') }),
        roughness: number(0.5, { ...share, help: doc('The size of the finer bends, beside the large ones.') }),
        rate: number(15, {
          unit: doc('/s'),
          min: 0,
          max: 1000,
          help: doc('How often the noise jumps to a new shape. At 0 it keeps one.'),
        }),
        drift: number(0, {
          unit: doc('/s'),
          min: -1000,
          max: 1000,
          help: doc('How fast the bends run toward the target. At 1 they go from point to point in a second.'),
        }),
        smooth: toggle(false, { help: doc('Round bends, for a stream. Lightning has sharp ones.') }),
      },
      { help: doc('A strip that faces the camera, as wide as the particle is large.') },
    ),
  },
  uses: ['sortMode'],
  geometry: (): Geometry => quad,
  extent: ({ beam: { target, end, spread, amplitude, widthOverBeam } }) => ({
    // A mitred corner lies up to a whole width from the line.
    size: most(widthOverBeam),
    distance: (target ? 0 : Math.hypot(...end)) + spread + most(amplitude),
  }),
  record: (_, { size }) => ({ size }),
  vertex: (_: { repeats: Bool }, vertex) => beamShader.code.beamCorner(vertex),
  // A sheet's frame then repeats within its own tile.
  surface: ({ repeats }, shading) => void (shading.isSpriteMoved = repeats),
  values: ({ beam: { textureMode, textureScale } }) => ({
    repeats: textureMode === 'tile' || textureScale < 0 || textureScale > 1,
  }),
});
