import { doc, editorOnly } from '../fields/editor-only';
import { curve, integer, list, number } from '../fields/fields';
import { limits } from '../base/limits';
import { defineModule } from './module';
import { addsNoReach } from './reach';
import { same } from './unity-layout';

/** Says when particles are born. Its behaviour is the birth scheduler, which serves both back ends. */
export const emission = defineModule({
  title: doc('Emission'),
  help: doc('When particles are born. Curves here run over the duration.'),
  notes: editorOnly(['A random rate is drawn afresh 60 times a second, and a probability at each cycle.']),
  onHost: true,
  fields: {
    rateOverTime: curve(10, {
      sees: 'system',
      label: doc('Rate over Time'),
      unit: doc('/s'),
      min: 0,
      max: 1e9,
      help: doc('Births each second. The first comes after 1 / rate.'),
    }),
    rateOverDistance: curve(0, {
      sees: 'system',
      label: doc('Rate over Distance'),
      unit: doc('/m'),
      min: 0,
      help: doc('Births for each metre that the emitter moves.'),
    }),
    bursts: list(
      {
        time: number(0, { unit: doc('s'), min: 0, help: doc('When in each loop it first fires.') }),
        count: curve(30, {
          sees: 'system',
          min: 0,
          max: limits.birthsPerStep,
          help: doc('Births each time, rounded to the nearest.'),
        }),
        cycleCount: integer(1, {
          label: doc('Cycles'),
          min: 0,
          help: doc('How often it fires in a loop; 0 is without end.'),
        }),
        repeatInterval: number(0.01, {
          label: doc('Interval'),
          unit: doc('s'),
          min: 0.0001,
          help: doc('The time between cycles.'),
        }),
        probability: number(1, { min: 0, max: 1, help: doc('The chance that a cycle fires.') }),
      },
      { maxLength: limits.bursts, help: doc('Many births at one moment.') },
    ),
  },
  reach: addsNoReach,
  unity: editorOnly({
    block: 'EmissionModule',
    rows: {
      ...same('rateOverTime', 'rateOverDistance'),
      bursts: {
        path: 'm_Bursts',
        item: {
          rows: { time: 'time', count: 'countCurve', ...same('cycleCount', 'repeatInterval', 'probability') },
          rest: { serializedVersion: 2 },
        },
      },
    },
    rest: { serializedVersion: 4, m_BurstCount: 0 },
  }),
});
