import { curve, integer, list, number } from '../fields/fields';
import { limits } from '../base/limits';
import { defineModule } from './module';

/** Says when particles are born. Its behaviour is the birth scheduler, which serves both back ends. */
export const emission = defineModule({
  title: 'Emission',
  help: 'When particles are born. Curves here run over the duration.',
  notes: ['A random rate is drawn afresh at each step, and a probability at each cycle.'],
  onHost: true,
  fields: {
    rateOverTime: curve(10, {
      label: 'Rate over Time',
      unit: '/s',
      min: 0,
      max: 1e9,
      help: 'Births each second. The first comes after 1 / rate.',
    }),
    rateOverDistance: curve(0, {
      label: 'Rate over Distance',
      unit: '/m',
      min: 0,
      help: 'Births for each metre that the emitter moves.',
    }),
    bursts: list(
      {
        time: number(0, { unit: 's', min: 0, help: 'When in each loop it first fires.' }),
        count: curve(30, { min: 0, max: limits.birthsPerStep, help: 'Births each time, rounded to the nearest.' }),
        cycleCount: integer(1, { label: 'Cycles', min: 0, help: 'How often it fires in a loop; 0 is without end.' }),
        repeatInterval: number(0.01, { label: 'Interval', unit: 's', min: 0.0001, help: 'The time between cycles.' }),
        probability: number(1, { min: 0, max: 1, help: 'The chance that a cycle fires.' }),
      },
      { maxLength: limits.bursts, help: 'Many births at one moment.' },
    ),
  },
});
