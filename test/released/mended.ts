/**
 * The saved states that were wrong. These attributes of these systems are not compared, and all else is. With the cause
 * taken out of its file, each gives the same particles as the release did.
 */
const mirror = 'a mirrored parent, or a mirror in the scaling mode `shape`, did not mirror the system';
const uneven = "a parent's uneven scale stretched the wrong axes of a turned child";
const contact = 'resting contact went by steps, so it cost less at a higher simulation speed';
const restingSpin = 'Rotation by Speed spun a resting particle';
const rate = 'a random rate was drawn at each step, so it strayed further at a higher simulation speed';

export const mended: [file: string, system: string, attributes: string[], faults: string[]][] = [
  ['1/stacks/random-01.vfx', 'Child', ['position', 'velocity', 'size'], [mirror]],
  ['1/stacks/random-02.vfx', 'Stack', ['born', 'alive', 'id', 'age', 'position', 'velocity', 'color', 'frame'], [rate]],
  ['1/stacks/random-03.vfx', 'Child', ['position', 'velocity', 'size'], [mirror, uneven]],
  [
    '1/stacks/random-04.vfx',
    'Stack',
    ['alive', 'id', 'age', 'position', 'velocity', 'size', 'rotation', 'color'],
    [mirror],
  ],
  ['1/stacks/random-08.vfx', 'Stack', ['age', 'position', 'velocity', 'size', 'rotation', 'color'], [rate]],
  ['1/stacks/random-08.vfx', 'Child', ['position', 'velocity', 'rotation', 'color'], [mirror]],
  ['1/stacks/random-10.vfx', 'Child', ['id', 'lifetime', 'position', 'velocity', 'rotation'], [mirror]],
  [
    '1/stacks/random-12.vfx',
    'Stack',
    ['alive', 'id', 'age', 'lifetime', 'position', 'velocity', 'rotation', 'color'],
    [contact, restingSpin],
  ],
  ['1/stacks/random-12.vfx', 'Child', ['born', 'alive'], [contact]],
];
