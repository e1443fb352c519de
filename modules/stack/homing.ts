import { least, most } from '../fields/curve-range';
import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, parameterName, toggle } from '../fields/fields';
import { defineModule } from './module';

/** u², as if it were pulled ever faster. */
const easeIn = {
  curve: [
    { time: 0, value: 0, outSlope: 0 },
    { time: 1, value: 1, inSlope: 2 },
  ],
};

/** p = lerp(free path, target, ease(u)), with u = (age − delay) / duration. */
export const homing = defineModule({
  title: doc('Homing'),
  help: doc('Draws particles to a target, which they reach on time however it moves.'),
  notes: editorOnly([
    'The other modules move a particle along a free path, and it is shown `ease` of the way from there to the target.',
    'Arrival is an event for `onEvents` and for `arrival` sub-emitters. A particle whose life is shorter than its delay and duration dies on the way.',
    'Colliders keep bending the free path, but once it has set off a hit takes no life and is no event. Triggers see it where it is shown.',
  ]),
  canStop: true,
  fields: {
    target: parameterName(['point'], { help: doc('The point to fly to. With none, it is the emitter.') }),
    delay: curve(0.5, { unit: doc('s'), min: 0, help: doc('The age at which a particle sets off.') }),
    duration: curve(0.5, { unit: doc('s'), min: 0, help: doc('How long it takes from then to arrive.') }),
    ease: curve(easeIn, { help: doc('The share of the way that it has come, over the duration.') }),
    onArrival: choice(['die', 'stay'], { help: doc('One that stays rides on the target for the rest of its life.') }),
    sendArrivalMessages: toggle(true, {
      label: doc('Send Arrivals'),
      help: doc('Report each arrival to the game. Off saves memory in a large system.'),
    }),
  },
  reach({ ease }, reach) {
    // Its speed depends on how far off the target is, and so does an overshoot.
    reach.hasAnySpeed = true;
    if (least(ease) < -1e-6 || most(ease) > 1.000001) reach.distance = Infinity;
  },
  unity: editorOnly('none'),
});
