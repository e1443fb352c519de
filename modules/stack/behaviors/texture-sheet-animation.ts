import { fract, shareBetween } from '../../../shaders/language/math';
import { type Float, float } from '../../../shaders/language/scalars';
import type { Behavior, Inputs, LookContext } from '../module';
import { almostOne, type textureSheetAnimation } from '../texture-sheet-animation';

/** In frames. A time that rounds to just short of a frame has reached it. */
const tolerance = 1e-4;

type SheetInputs = Inputs<typeof textureSheetAnimation.fields>;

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

export const behavior: Behavior<typeof textureSheetAnimation.fields> = {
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
};
