import { doc } from '../../fields/editor-only';
import { choice, number, toggle, vector } from '../../fields/fields';

const onScreen = { min: 0, onHost: true };

/** Each applies in the render modes that say that they use it. */
export const sharedFields = {
  alignment: choice(['view', 'world', 'local', 'facing', 'velocity'], {
    help: doc(
      "The axes that particles follow: the camera's, the world's, the emitter's, toward the camera's position, or along their motion.",
    ),
  }),
  allowRoll: toggle(true, {
    when: { alignment: ['view', 'facing'] },
    help: doc('Off keeps particles upright when the camera rolls, as a headset does.'),
  }),
  pivot: vector([0, 0, 0], { help: doc('Moves the geometry, by shares of its size.') }),
  flip: vector([0, 0, 0], { min: 0, max: 1, help: doc('The share of particles mirrored along each axis.') }),
  minParticleSize: number(0, {
    ...onScreen,
    help: doc('The least size on screen, as a share of the width of the view.'),
  }),
  maxParticleSize: number(0.5, {
    ...onScreen,
    help: doc('The greatest size on screen, as a share of the width of the view.'),
  }),
  normalDirection: number(0, {
    ...onScreen,
    max: 1,
    help: doc('For lighting and rims. At 0 a quad is shaded as a ball, and at 1 as the flat card that it is.'),
  }),
  sortMode: choice(
    ['none', 'distance', 'oldestInFront', 'youngestInFront', 'depth', 'distanceReverse', 'depthReverse'],
    {
      help: doc(
        "Which particles cover which. Distance is from the camera's position, and depth is along its axis. With none, the last born is in front.",
      ),
    },
  ),
};
