import { choice, defaultsOf, number, type Values } from '../fields/fields';

const flying = { path: ['circle', 'line'] };

export const pathFields = {
  path: choice(['auto', 'none', 'circle', 'line'], {
    help: 'Flies the whole effect with its Z axis forward, to try trails and world space. Auto flies one that emits by distance.',
  }),
  speed: number(4, { label: 'Flight Speed', unit: 'm/s', min: 0, max: 1000, when: flying, help: 'Along the path.' }),
  reach: number(2.5, { unit: 'm', min: 0.01, max: 1000, when: flying, help: 'How far it goes from the middle.' }),
  height: number(1, { unit: 'm', min: -1000, max: 1000, when: flying, help: 'Of the path above the ground.' }),
};

export type PathSettings = Values<typeof pathFields>;
export const defaultPath = defaultsOf(pathFields);
