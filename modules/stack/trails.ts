import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, gradient, integer, number, toggle } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { same } from './unity-layout';

const perParticle = { mode: ['perParticle'] };
const ribbon = { mode: ['ribbon'] };

/** Leaves a strip behind each particle, or threads one through them. Its behaviour is in `simulation/trails/`. */
export const trails = defineModule({
  title: doc('Trails'),
  help: doc('Draws a strip behind each particle, or ribbons through them all. Strips face the camera.'),
  notes: editorOnly([
    'Curves and gradients over the trail, and the texture, start at the head. Colours multiply.',
    'A trail gains at most one point a step, and its tail shortens smoothly. A long one spaces its points out, so that they last its whole lifetime. Only a `maxPoints` below the default cuts it short.',
    'On the GPU, trails take the memory of `maxPoints` for each particle. At most `maxParticles` more outlive their particles.',
    'A ribbon runs from the youngest particle to the oldest, and lays its texture out by particle and not by length.',
    'No trail or ribbon is drawn across a `teleport`. Trails are not sorted, and lie behind the particles of their system.',
  ]),
  fields: {
    mode: choice(['perParticle', 'ribbon'], {
      help: doc('A trail for each particle, or ribbons that join particles by age.'),
    }),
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
    sizeAffectsWidth: toggle(true, { help: doc("Multiply the width by the particle's.") }),
    sizeAffectsLifetime: toggle(false, {
      when: editorOnly(perParticle),
      help: doc("Multiply the trail's lifetime by the particle's width."),
    }),
    inheritParticleColor: toggle(true, {
      label: doc('Inherit Color'),
      help: doc("Multiply the colour by the particle's."),
    }),
    colorOverLifetime: gradient([1, 1, 1, 1], {
      label: doc('Color over Lifetime'),
      help: doc("Tints by the particle's age."),
    }),
    widthOverTrail: curve(1, { label: doc('Width over Trail'), min: 0, help: doc('The width from head to tail.') }),
    colorOverTrail: gradient([1, 1, 1, 1], { label: doc('Color over Trail'), help: doc('Tints from head to tail.') }),
  },
  reach({ widthOverTrail, sizeAffectsWidth, worldSpace }, reach) {
    reach.margins.push({ [sizeAffectsWidth ? 'size' : 'metres']: most(widthOverTrail) });
    reach.staysBehind ||= worldSpace;
  },
  lifetime(settings, lifetime) {
    if (settings.mode === 'ribbon' || settings.dieWithParticles) return;
    lifetime.afterglow = most(settings.lifetime);
    lifetime.isAfterglowSized = settings.sizeAffectsLifetime;
  },
  unity: editorOnly({
    block: 'TrailModule',
    rows: {
      ...same('mode', 'ratio', 'lifetime', 'minVertexDistance', 'textureMode', 'ribbonCount', 'worldSpace'),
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
