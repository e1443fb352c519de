/** What the vertex shader is told about each particle. A plain billboard takes 8 words, and features add to that. */
import { memoized } from '../base/memoized';
import { rotate } from '../../shaders/language/rotations';
import { type Float, float } from '../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../shaders/language/vectors';
import type { System } from '../format/effect';
import type { Inputs } from '../stack/module';
import type { renderer } from '../stack/renderer';
import type { ParticleState } from '../stack/attributes';
import { randomOf } from './bound-stack';
import { joined, type Listing, listing } from './listing';
import { type AxesName, orientationOf } from './orientation';
import { packPair, type Presented, presentNow } from './present';
import type { Program } from './program';

/** The names of the shader's attributes. */
export type DrawPart = 'centerAndRoll' | 'center' | 'size' | 'tint' | 'turn' | 'heading' | 'tile' | 'dissolve';

export interface DrawRecord extends Listing<DrawPart> {
  readonly axes: AxesName;
  readonly isMesh: boolean;
  /** Equal for records that the same shader draws. */
  readonly format: string;
}

type RendererInputs = Inputs<typeof renderer.fields>;

/** For a stretched quad, the length and then the width. */
function drawnSize({ renderMode, lengthScale, velocityScale }: RendererInputs, { size, velocity }: Presented): Vec3 {
  if (renderMode === 'stretch')
    return vec3(size.y.mul(lengthScale).add(velocity.length().mul(velocityScale)), size.x, 0);
  return renderMode === 'horizontalBillboard' || renderMode === 'verticalBillboard' ? size.mul(Math.SQRT1_2) : size;
}

/** −1 along each mirrored axis. */
function mirrorOf(flip: Vec3, state: ParticleState): Vec3 {
  return flip.map((share, axis) => randomOf(state, `renderer.flip.${axis}`).less(share).select(float(-1), float(1)));
}

/** A negative length reaches ahead of the particle. */
function headingOf(particle: Presented, length: Float): Vec3 {
  const heading = particle.heading
    .length()
    .greater(1e-9)
    .select(particle.heading.unit(), vec3(0, 1, 0));
  return length.less(0).select(heading.mul(-1), heading);
}

function buildDrawRecord(program: Program, flips: boolean): DrawRecord {
  const { stack, layout } = program;
  const particle = presentNow(program);
  const { position, rotation, tile, dissolve } = particle;
  const inputs = stack.inputsOf('renderer', layout.load(), particle.time)!;
  const { axes, turn, mirror } = orientationOf(stack, particle);
  const isStretched = axes === 'stretch';

  const extent = drawnSize(inputs, particle);
  const size = (isStretched ? extent.map((part) => part.abs()) : extent)
    .mul(mirror ?? 1)
    .mul(flips ? mirrorOf(inputs.flip, layout.load()) : 1)
    .mul(particle.unborn.select(float(0), float(1)));
  // The vertex stage applies the pivot whatever the signs of the size, so its mirror image is made up for here.
  const center = turn && mirror ? position.add(rotate(turn, inputs.pivot.mul(extent).mul(mirror.sub(1)))) : position;
  const [red, green, blue, alpha] = particle.color.parts;
  const record = listing<DrawPart>('draw', {
    ...(turn
      ? { center, size }
      : { centerAndRoll: joined(position, isStretched ? float(0) : rotation.z), size: joined(size.x, size.y) }),
    tint: joined(packPair(red, green), packPair(blue, alpha)),
    turn,
    heading: isStretched ? headingOf(particle, extent.x) : undefined,
    tile: tile && vec3(tile.column, tile.row, tile.fraction),
    dissolve: dissolve && joined(dissolve.amount, dissolve.seed),
  });
  const isMesh = inputs.renderMode === 'mesh';
  return { ...record, axes, isMesh, format: JSON.stringify([axes, isMesh, record.parts]) };
}

const plainRecordOf = memoized((program: Program) => buildDrawRecord(program, false));
const flippingRecordOf = memoized((program: Program) => buildDrawRecord(program, true));

/** Flipping counts as a mode, since its hashes would double the time that a plain billboard takes. */
export function drawRecordOf(program: Program, { flip }: System['renderer']): DrawRecord {
  return flip[0] + flip[1] + flip[2] > 0 ? flippingRecordOf(program) : plainRecordOf(program);
}
