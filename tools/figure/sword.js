/** A straight sword with 1 m from the fist to its point, along the +Y of the joint `Sword`. */
import { loft } from './loft.js';
import { materials as worn } from './pieces.js';
import { jointIndex, joints } from './skeleton.js';

export const materials = {
  Blade: { color: [0.62, 0.68, 0.78], roughness: 0.25, emissive: [0.1, 0.12, 0.16] },
  Steel: worn.Steel,
  Scarf: worn.Scarf,
};

const [x, y, z] = joints[jointIndex('Sword')].position;
const tip = 0.001;

const piece = (rings, around) =>
  loft(
    rings.map(([along, width, depth]) => [y + along, width, depth, x, z]),
    ['Sword'],
    { around, cuts: 1 },
  );

// prettier-ignore
export const pieces = [
  ['Scarf', piece([[-0.15, tip, tip], [-0.145, 0.02, 0.016], [0.07, 0.018, 0.014]], 8)],
  ['Steel', piece([[0.065, tip, tip], [0.07, 0.06, 0.04], [0.082, 0.06, 0.04], [0.087, tip, tip]], 12)],
  ['Blade', piece([[0.08, 0.032, 0.012], [0.88, 0.028, 0.011], [0.96, 0.016, 0.006], [1, tip, tip]], 4)],
];
