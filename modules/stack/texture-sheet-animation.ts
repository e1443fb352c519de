import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, integer, number, range } from '../fields/fields';
import { fract, shareBetween } from '../../shaders/language/math';
import { type Float, float } from '../../shaders/language/scalars';
import { defineModule, type Inputs, type LookContext } from './module';
import { addsNoReach } from './reach';
import { nothing, same } from './unity-layout';

/** The end of a life or of a speed range shows the last frame, where 1 would wrap to the first. */
const almostOne = 0.9999;
/** In frames. A time that rounds to just short of a frame has reached it. */
const tolerance = 1e-4;

const tiles = { min: 1, max: 1024 };
const wholeRun = [
  { time: 0, value: 0 },
  { time: 1, value: almostOne },
];

const fields = {
  numTilesX: integer(1, { ...tiles, label: 'Tiles X', help: doc('Columns in the texture.') }),
  numTilesY: integer(1, { ...tiles, label: 'Tiles Y', help: doc('Rows in the texture.') }),
  animation: choice(['wholeSheet', 'singleRow'], { help: doc('Run through every tile, or through one row.') }),
  rowMode: choice(['random', 'custom'], {
    when: { animation: ['singleRow'] },
    help: doc('Each particle takes a row at random, or all take the same.'),
  }),
  rowIndex: integer(0, {
    min: 0,
    max: tiles.max - 1,
    when: { animation: ['singleRow'], rowMode: ['custom'] },
    help: doc('Counted from 0 at the top. One past the bottom means the bottom row.'),
  }),
  timeMode: choice(['lifetime', 'speed', 'fps'], { help: doc('What moves the animation on.') }),
  frameOverTime: curve(
    { curve: wholeRun },
    { when: { timeMode: ['lifetime'] }, help: doc('The frame as a share of all the frames, over one cycle.') },
  ),
  speedRange: range([0, 1], {
    unit: 'm/s',
    min: 0,
    when: { timeMode: ['speed'] },
    help: doc('The speeds that show the first and the last frame.'),
  }),
  fps: number(30, { label: 'FPS', min: 0, when: { timeMode: ['fps'] }, help: doc('Frames a second.') }),
  startFrame: curve(0, { help: doc('Is added to the frame, as a share of all the frames.') }),
  cycleCount: number(1, {
    label: 'Cycles',
    min: 0,
    when: { timeMode: ['lifetime', 'speed'] },
    help: doc('How many times the animation runs over the lifetime or the speed range.'),
  }),
};

type SheetInputs = Inputs<typeof fields>;

function framesRun(inputs: SheetInputs, frameCount: Float, { life, speed, age }: LookContext): Float {
  switch (inputs.timeMode) {
    case 'lifetime':
      return inputs.frameOverTime.at(fract(life.min(almostOne).mul(inputs.cycleCount))).mul(frameCount);
    case 'speed':
      return shareBetween(speed, inputs.speedRange).min(almostOne).mul(inputs.cycleCount).mul(frameCount);
    case 'fps':
      return age.mul(inputs.fps);
  }
}

/** For whole numbers. The half keeps a product that rounds down from falling short, and all particles share the division. */
function quotient(value: Float, divisor: Float): Float {
  return value.add(0.5).mul(float(1).div(divisor)).floor();
}

/** frame = ⌊N · frac(startFrame + progress)⌋, among the N tiles of the sheet or of one row. */
export const textureSheetAnimation = defineModule({
  title: 'Texture Sheet Animation',
  help: doc('Treats the texture as a grid of frames, which run left to right from the top row.'),
  notes: editorOnly([
    'With N frames, the frame is ⌊N · frac(`startFrame` + p)⌋. By lifetime, p is `frameOverTime` at frac(age / lifetime × `cycleCount`). By speed, it is the share of `speedRange` × `cycleCount`. By FPS, it is age × `fps` / N.',
    'The end of the lifetime and the top of the speed range show the last frame. A `startFrame` curve is read at time 0, so a particle keeps its start frame.',
    'A tile never takes colour from its neighbours, at any size on screen. Tiles whose sides are powers of two keep the most of their edges when small.',
    'A snapshot of a particle has `frame`: the number of its tile in the whole sheet, plus the share of the frame that has run.',
    'Left out: sprite lists, rows by mesh index, and `uvChannelMask`.',
  ]),
  fields,
  look(inputs, context) {
    const [columns, rows] = [inputs.numTilesX.toFloat(), inputs.numTilesY.toFloat()];
    const frameCount = inputs.animation === 'wholeSheet' ? columns.mul(rows) : columns;
    const frames = inputs.startFrame
      .at(float(0))
      .mul(frameCount)
      .add(framesRun(inputs, frameCount, context));
    const whole = frames.add(tolerance).floor();
    const frame = whole.sub(quotient(whole, frameCount).mul(frameCount)).max(0).min(frameCount.sub(1));

    const ownRow = inputs.rowMode === 'custom' ? inputs.rowIndex.toFloat() : context.random('row').mul(rows).floor();
    const index = inputs.animation === 'wholeSheet' ? frame : ownRow.min(rows.sub(1)).mul(columns).add(frame);
    const fromTop = quotient(index, columns);
    context.look.tile = {
      index,
      column: index.sub(fromTop.mul(columns)),
      row: rows.sub(1).sub(fromTop),
      fraction: frames.sub(whole).max(0),
    };
  },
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
