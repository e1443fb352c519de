/** What the vertex shader is told about each particle. A plain billboard takes 8 words, and features add to that. */
import { memoized } from '../base/memoized';
import { rotate } from '../../shaders/language/rotations';
import { float } from '../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../shaders/language/vectors';
import type { Alignment } from '../../shaders/particle/geometry/axes';
import type { System } from '../format/effect';
import { featuresOf } from '../stack/material-fields';
import { renderModeOf } from '../stack/render-modes/render-modes';
import type { ParticleState } from '../stack/attributes';
import { randomOf } from './bound-stack';
import { joined, type Listing, listing } from './listing';
import { orientationOf } from './orientation';
import { packPair, presentNow } from './present';
import type { Program } from './program';

/** Its parts have the names of the shader's attributes. */
export interface DrawRecord extends Listing<string> {
  readonly axes: Alignment;
  /** Equal for records with the same parts. */
  readonly format: string;
}

/** −1 along each mirrored axis. */
function mirrorOf(flip: Vec3, state: ParticleState): Vec3 {
  return flip.map((share, axis) => randomOf(state, `renderer.flip.${axis}`).less(share).select(float(-1), float(1)));
}

function buildDrawRecord(program: Program, flips: boolean): DrawRecord {
  const { stack, layout } = program;
  const particle = presentNow(program);
  const { position, tile, material } = particle;
  const { system } = stack.blueprint;
  const inputs = stack.inputsOf('renderer', layout.load(), particle.time)!;
  const recorded = renderModeOf(system).record(inputs, particle);
  const { axes, turn, mirror } = orientationOf(stack, particle, recorded);

  const extent = recorded.size;
  const size = extent
    .mul(mirror ?? 1)
    .mul(flips ? mirrorOf(inputs.flip, layout.load()) : 1)
    .mul(particle.unborn.select(float(0), float(1)));
  // The vertex stage applies the pivot whatever the signs of the size, so its mirror image is made up for here.
  const center = turn && mirror ? position.add(rotate(turn, inputs.pivot.mul(extent).mul(mirror.sub(1)))) : position;
  const [red, green, blue, alpha] = particle.color.parts;
  const record = listing<string>('draw', {
    ...(turn
      ? { center, size }
      : { centerAndRoll: joined(position, recorded.roll ?? float(0)), size: joined(size.x, size.y) }),
    tint: joined(packPair(red, green), packPair(blue, alpha)),
    turn,
    ...recorded.parts,
    tile: tile && vec3(tile.column, tile.row, tile.fraction),
    ...Object.fromEntries(featuresOf(system.material).map(([name]) => [name, material?.[name]])),
  });
  return { ...record, axes, format: JSON.stringify(record.parts) };
}

const plainRecordOf = memoized((program: Program) => buildDrawRecord(program, false));
const flippingRecordOf = memoized((program: Program) => buildDrawRecord(program, true));

/** Flipping counts as a mode, since its hashes would double the time that a plain billboard takes. */
export function drawRecordOf(program: Program, { flip }: System['renderer']): DrawRecord {
  return flip[0] + flip[1] + flip[2] > 0 ? flippingRecordOf(program) : plainRecordOf(program);
}
