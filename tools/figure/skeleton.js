/** The figure's joints at rest, in glTF's space: metres, Y up, facing +Z, with its left hand toward +X. */

const spine = [
  ['Hips', undefined, [0, 0.95, 0]],
  ['Spine', 'Hips', [0, 1.1, 0]],
  ['Chest', 'Spine', [0, 1.28, 0]],
  ['Head', 'Chest', [0, 1.53, 0]],
  ['Scarf', 'Chest', [0.04, 1.49, -0.1]],
  ['ScarfMiddle', 'Scarf', [0.06, 1.25, -0.17]],
  ['ScarfEnd', 'ScarfMiddle', [0.08, 1, -0.19]],
];

const limbs = (side, x) => [
  [`Arm${side}`, 'Chest', [0.21 * x, 1.42, 0]],
  [`Forearm${side}`, `Arm${side}`, [0.26 * x, 1.15, 0]],
  [`Thigh${side}`, 'Hips', [0.095 * x, 0.9, 0]],
  [`Shin${side}`, `Thigh${side}`, [0.105 * x, 0.5, 0]],
  [`Foot${side}`, `Shin${side}`, [0.11 * x, 0.09, 0]],
];

export const sides = Object.entries({ Left: 1, Right: -1 });

/** In the right fist. Only the sword's model has it. */
const grip = ['Sword', 'ForearmRight', [-0.29, 0.845, 0.006]];

export const joints = [...spine, ...sides.flatMap(([side, x]) => limbs(side, x)), grip].map(
  ([name, parent, position]) => ({
    name,
    parent,
    position,
  }),
);

export const jointIndex = (name) => joints.findIndex((joint) => joint.name === name);
