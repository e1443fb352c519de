import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, gradient, group, integer, number, parameterName, toggle, vector } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { same } from './unity-layout';

const perParticle = { mode: ['perParticle'] };
const ribbon = { mode: ['ribbon'] };
const ofParticles = { mode: ['perParticle', 'ribbon'] };

/** In metres: for a spline that bulges beyond the places where a blade has been. */
const bladeMargin = 0.5;

/** Leaves a strip behind each particle or a blade, or threads one through the particles. Its behaviour is in `simulation/trails/`. */
export const trails = defineModule({
  title: doc('Trails'),
  help: doc('Draws a strip behind each particle, ribbons through them all, or the surface that a blade sweeps.'),
  notes: editorOnly([
    'Curves and gradients over the trail, and the texture, start at the head. Colours multiply.',
    'A trail gains at most one point a step, and its tail shortens smoothly. A long one spaces its points out, so that they last its whole lifetime. Only a `maxPoints` below the default cuts it short.',
    'On the GPU, trails take the memory of `maxPoints` for each particle. At most `maxParticles` more outlive their particles.',
    'A ribbon runs from the youngest particle to the oldest, and lays its texture out by particle and not by length.',
    'A blade needs no particles. It sweeps in the world while its system emits. Each point is coloured and shaded as a particle of its age would be, and the width is a share of the blade, from its tip. Other strips face the camera.',
    'No trail or ribbon is drawn across a `teleport`. Trails are not sorted, and lie behind the particles of their system.',
  ]),
  fields: {
    mode: choice(['perParticle', 'ribbon', 'blade'], {
      help: doc(
        'A trail for each particle, ribbons that join particles by age, or the sweep of a line between two points.',
      ),
    }),
    blade: group(
      {
        base: parameterName(['point'], { help: doc('The point at the foot of the blade.') }),
        basePosition: vector([0, 0, 0], {
          unit: doc('m'),
          when: editorOnly({ base: [''] }),
          help: doc("The foot of the blade, in the emitter's space."),
        }),
        tip: parameterName(['point'], { help: doc('The point at the tip of the blade.') }),
        tipPosition: vector([0, 1, 0], {
          unit: doc('m'),
          when: editorOnly({ tip: [''] }),
          help: doc("The tip of the blade, in the emitter's space."),
        }),
        lifetime: number(0.25, { unit: doc('s'), min: 0.001, max: 10, help: doc('How long each point lasts.') }),
        segments: integer(8, {
          min: 1,
          max: 32,
          help: doc("Along the spline from each frame's place to the next. With 1 there is no smoothing."),
        }),
      },
      { when: editorOnly({ mode: ['blade'] }), help: doc('The line that sweeps the strip.') },
    ),
    ratio: number(1, {
      min: 0,
      max: 1,
      when: editorOnly(perParticle),
      help: doc('The chance that a particle has a trail.'),
    }),
    lifetime: curve(1, {
      min: 0,
      when: editorOnly(perParticle),
      help: doc("How long each point lasts, as a share of the particle's lifetime."),
    }),
    minVertexDistance: number(0.2, {
      label: doc('Min Distance'),
      unit: doc('m'),
      min: 0,
      when: editorOnly(perParticle),
      help: doc('How far a particle moves before it leaves a new point.'),
    }),
    maxPoints: integer(64, {
      min: 2,
      max: 1024,
      when: editorOnly(perParticle),
      help: doc('The most points in one trail.'),
    }),
    worldSpace: toggle(false, {
      when: editorOnly(perParticle),
      help: doc('Leave points in the world, even if the particles ride on something.'),
    }),
    dieWithParticles: toggle(true, {
      when: editorOnly(perParticle),
      help: doc('Remove a trail with its particle, or else let it run out.'),
    }),
    ribbonCount: integer(1, {
      min: 1,
      max: 1024,
      when: editorOnly(ribbon),
      help: doc('Each ribbon joins every so many particles.'),
    }),
    splitSubEmitterRibbons: toggle(false, {
      label: doc('Split by Parent'),
      when: editorOnly(ribbon),
      help: doc('In a sub-emitter, join only the particles that one parent particle has spawned.'),
    }),
    attachRibbonsToTransform: toggle(false, {
      label: doc('Attach to Emitter'),
      when: editorOnly(ribbon),
      help: doc('Start each ribbon at the emitter.'),
    }),
    textureMode: choice(['stretch', 'tile', 'distributePerSegment', 'repeatPerSegment', 'static'], {
      help: doc(
        'Once by length, once a metre, once by points, once for each segment, or once a metre and fixed in place.',
      ),
    }),
    textureScale: number(1, { help: doc('Multiplies how often the texture repeats along the strip.') }),
    sizeAffectsWidth: toggle(true, {
      when: editorOnly(ofParticles),
      help: doc("Multiply the width by the particle's."),
    }),
    sizeAffectsLifetime: toggle(false, {
      when: editorOnly(perParticle),
      help: doc("Multiply the trail's lifetime by the particle's width."),
    }),
    inheritParticleColor: toggle(true, {
      label: doc('Inherit Color'),
      when: editorOnly(ofParticles),
      help: doc("Multiply the colour by the particle's."),
    }),
    colorOverLifetime: gradient([1, 1, 1, 1], {
      label: doc('Color over Lifetime'),
      help: doc("Tints by the particle's age, or by that of each point of a blade."),
    }),
    widthOverTrail: curve(1, {
      sees: 'trail',
      label: doc('Width over Trail'),
      min: 0,
      help: doc('The width from head to tail.'),
    }),
    colorOverTrail: gradient([1, 1, 1, 1], {
      sees: 'trail',
      label: doc('Color over Trail'),
      help: doc('Tints from head to tail.'),
    }),
  },
  reach({ mode, blade, widthOverTrail, sizeAffectsWidth, worldSpace }, reach) {
    if (mode === 'blade') {
      const far = Math.max(Math.hypot(...blade.basePosition), Math.hypot(...blade.tipPosition));
      // A width above 1 reaches past the base, by a length that points leave unknown.
      const more = most(widthOverTrail) > 1 ? (blade.base || blade.tip ? Infinity : 2 * far * most(widthOverTrail)) : 0;
      reach.distance += far + more + bladeMargin;
      reach.staysBehind = true;
      return;
    }
    reach.margins.push({ [sizeAffectsWidth ? 'size' : 'metres']: most(widthOverTrail) });
    reach.staysBehind ||= worldSpace;
  },
  lifetime(settings, lifetime) {
    if (settings.mode === 'blade') lifetime.seconds = Math.max(lifetime.seconds, settings.blade.lifetime);
    if (settings.mode !== 'perParticle' || settings.dieWithParticles) return;
    lifetime.afterglow = most(settings.lifetime);
    lifetime.isAfterglowSized = settings.sizeAffectsLifetime;
  },
  unity: editorOnly({
    block: 'TrailModule',
    rows: {
      mode: { path: 'mode', options: ['perParticle', 'ribbon'] },
      ...same('ratio', 'lifetime', 'minVertexDistance', 'textureMode', 'ribbonCount', 'worldSpace'),
      textureScale: 'textureScale.x',
      ...same('dieWithParticles', 'sizeAffectsWidth', 'sizeAffectsLifetime', 'inheritParticleColor'),
      ...same('splitSubEmitterRibbons', 'attachRibbonsToTransform'),
      ...same('colorOverLifetime', 'widthOverTrail', 'colorOverTrail'),
    },
    rest: {
      'textureScale.x': 1,
      'textureScale.y': 1,
      shadowBias: 0.5,
      generateLightingData: 0,
    },
    lost: {
      'textureScale.y': 'the texture scale across the trail',
    },
  }),
});
