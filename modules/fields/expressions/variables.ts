/** The names that a text can read and write, apart from parameters and its own. */
import { limits } from '../../base/limits';
import { doc } from '../editor-only';
import { between, type Interval, within } from './intervals';
import { keywords } from './parse';

/** Where a text can stand, and what a message says of a name that is missing there. */
export const siteHelp = {
  material: 'This colour is the same for all particles at all times, so it reads only parameters.',
  system: 'This field is worked out for the whole system, with no particle.',
  newborn:
    "This field is worked out before the particle has its start values. The Script module's Birth runs after that.",
  customData: 'Custom Data reads neither itself nor what only a script can.',
  trail: 'This field is worked out along a trail, which can outlast its particle.',
  particle: 'Only the Script module reads it.',
  birth: 'A script has life in place of t.',
  update: 'A script has life in place of t.',
};

export type Site = keyof typeof siteHelp;

export const isScript = (site: Site): boolean => site === 'birth' || site === 'update';

export interface Variable {
  /** Its parts. */
  readonly size: number;
  /** What a script writes is kept within it. */
  readonly range: Interval;
  readonly sites: readonly Site[];
  readonly writtenIn?: readonly Site[];
  readonly help: string;
}

const scripts: Site[] = ['birth', 'update'];
const moving: Site[] = ['customData', 'particle', ...scripts];
const born: Site[] = ['newborn', ...moving];
const everywhere: Site[] = ['system', 'trail', ...born];

/** Of what nothing else limits. */
export const far = 1e9;
const share = between(0, 1);
const positive = between(0, limits.magnitude);
const written = { sites: scripts, writtenIn: scripts };
const axis = { size: 3, range: within(limits.magnitude), sites: scripts };
const custom = { ...written, size: 4, range: within(far), sites: ['particle', ...scripts] as Site[] };

// prettier-ignore
const declared = {
  time: { size: 1, range: between(0, far), sites: everywhere, help: doc('Seconds since the system was played.') },
  dt: { size: 1, range: between(0, 100), sites: everywhere, help: doc('The length of the step, in seconds.') },
  t: { size: 1, range: share, sites: ['material', 'system', 'trail', 'newborn', 'customData', 'particle'], help: doc('From 0 to 1: what a curve in this field would run over, such as the life, the duration or a trail.') },
  id: { size: 1, range: between(0, 2 ** 24), sites: ['trail', ...born], help: doc("The particle's number. It counts births from 0; a sub-emitter's are scattered.") },
  age: { size: 1, range: between(0, far), sites: born, help: doc('Seconds since the birth.') },
  life: { size: 1, range: share, sites: born, help: doc('The age as a share of the lifetime, from 0 to 1.') },
  lifetime: { size: 1, range: positive, sites: moving, writtenIn: ['birth'], help: doc('Seconds from the birth to the death.') },
  position: { ...written, size: 3, range: within(far), sites: born, help: doc("Metres, in the system's simulation space. In a start value, the place of birth.") },
  velocity: { ...written, size: 3, range: within(limits.magnitude), sites: moving, help: doc("m/s, in the system's simulation space.") },
  speed: { size: 1, range: between(0, far), sites: moving, help: doc('The length of the velocity.') },
  emitter: { size: 3, range: within(far), sites: everywhere, help: doc("The emitter's position, in the same space as position and as point parameters.") },
  emitterX: { ...axis, help: doc("The emitter's X axis, with its turn and scale, in the same space as velocity.") },
  emitterY: { ...axis, help: doc('Its Y axis.') },
  emitterZ: { ...axis, help: doc('Its Z axis.') },
  custom1: { ...custom, help: doc('Four numbers from Custom Data, or that a script keeps in the particle.') },
  custom2: { ...custom, help: doc('Four more.') },
  color: { ...written, size: 4, range: share, help: doc('sRGB and alpha, before other modules multiply it.') },
  size: { ...written, size: 3, range: positive, help: doc('Metres, before other modules multiply it. One number sets all three parts.') },
  rotation: { ...written, size: 3, range: within(far), help: doc('Degrees. rotation.z turns a billboard.') },
} satisfies Record<string, Variable>;

export type VariableName = keyof typeof declared;

/** A map, so that a name such as `constructor` finds nothing. */
export const variables: ReadonlyMap<string, Variable> = new Map(Object.entries(declared));

export const constants: ReadonlyMap<string, number | boolean> = new Map(
  Object.entries({ PI: Math.PI, TAU: 2 * Math.PI, true: true, false: false }),
);

/** A parameter with one of these names could not be used everywhere. */
export const reservedNames: readonly string[] = [...variables.keys(), ...constants.keys(), ...keywords];
