import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, integer, number, range } from '../fields/fields';
import { defineModule } from './module';
import { addsNoReach } from './reach';
import { nothing, same } from './unity-layout';

/** The end of a life or of a speed range shows the last frame, where 1 would wrap to the first. */
export const almostOne = 0.9999;
const tiles = { min: 1, max: 1024 };
const wholeRun = [
  { time: 0, value: 0 },
  { time: 1, value: almostOne },
];

const fields = {
  numTilesX: integer(1, { ...tiles, label: doc('Tiles X'), help: doc('Columns in the texture.') }),
  numTilesY: integer(1, { ...tiles, label: doc('Tiles Y'), help: doc('Rows in the texture.') }),
  animation: choice(['wholeSheet', 'singleRow'], { help: doc('Run through every tile, or through one row.') }),
  rowMode: choice(['random', 'custom'], {
    when: editorOnly({ animation: ['singleRow'] }),
    help: doc('Each particle takes a row at random, or all take the same.'),
  }),
  rowIndex: integer(0, {
    min: 0,
    max: tiles.max - 1,
    when: editorOnly({ animation: ['singleRow'], rowMode: ['custom'] }),
    help: doc('Counted from 0 at the top. One past the bottom means the bottom row.'),
  }),
  timeMode: choice(['lifetime', 'speed', 'fps'], { help: doc('What moves the animation on.') }),
  frameOverTime: curve(
    { curve: wholeRun },
    {
      when: editorOnly({ timeMode: ['lifetime'] }),
      help: doc('The frame as a share of all the frames, over one cycle.'),
    },
  ),
  speedRange: range([0, 1], {
    unit: doc('m/s'),
    min: 0,
    when: editorOnly({ timeMode: ['speed'] }),
    help: doc('The speeds that show the first and the last frame.'),
  }),
  fps: number(30, {
    label: doc('FPS'),
    min: 0,
    when: editorOnly({ timeMode: ['fps'] }),
    help: doc('Frames a second.'),
  }),
  startFrame: curve(0, { help: doc('Is added to the frame, as a share of all the frames.') }),
  cycleCount: number(1, {
    label: doc('Cycles'),
    min: 0,
    when: editorOnly({ timeMode: ['lifetime', 'speed'] }),
    help: doc('How many times the animation runs over the lifetime or the speed range.'),
  }),
};

/** frame = ⌊N · frac(startFrame + progress)⌋, among the N tiles of the sheet or of one row. */
export const textureSheetAnimation = defineModule({
  title: doc('Texture Sheet Animation'),
  help: doc('Treats the texture as a grid of frames, which run left to right from the top row.'),
  notes: editorOnly([
    'With N frames, the frame is ⌊N · frac(`startFrame` + p)⌋. By lifetime, p is `frameOverTime` at frac(age / lifetime × `cycleCount`). By speed, it is the share of `speedRange` × `cycleCount`. By FPS, it is age × `fps` / N.',
    'The end of the lifetime and the top of the speed range show the last frame. A `startFrame` curve is read at time 0, so a particle keeps its start frame.',
    'A tile never takes colour from its neighbours, at any size on screen. Tiles whose sides are powers of two keep the most of their edges when small.',
    'A snapshot of a particle has `frame`: the number of its tile in the whole sheet, plus the share of the frame that has run.',
    'Left out: sprite lists, rows by mesh index, and `uvChannelMask`.',
  ]),
  fields,
  reach: addsNoReach,
  unity: editorOnly({
    block: 'UVModule',
    rows: {
      ...same('timeMode', 'fps', 'frameOverTime', 'startFrame', 'speedRange', 'rowIndex'),
      numTilesX: 'tilesX',
      numTilesY: 'tilesY',
      animation: 'animationType',
      cycleCount: 'cycles',
      rowMode: { path: 'rowMode', options: ['custom', 'random', 'random'], nearest: { 2: 'Mesh Index' } },
    },
    rest: { serializedVersion: 2, mode: 0, uvChannelMask: -1, sprites: [{ sprite: nothing }], flipU: 0, flipV: 0 },
    lost: { uvChannelMask: 'the choice of UV channels' },
  }),
});
