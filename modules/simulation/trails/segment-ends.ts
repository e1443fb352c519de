/** The draw record that trails, ribbons and blades share. */
import { saturate } from '../../../shaders/language/math';
import { type Bool, type Float, float, type Int } from '../../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../../shaders/language/vectors';
import { lookParts } from '../../../shaders/particle/record';
import { idHigh, idLow, ParticleState } from '../../stack/attributes';
import { type BoundStack, randomOf } from '../../compiler/bound-stack';
import { type DrawRecord, inCells, partsOfLooks } from '../../compiler/draw-record';
import { headPartsOf, scaledToCube } from '../../compiler/linked-record';
import { type Listing, listing, packed } from '../../compiler/listing';
import { instanceScale, instanceTint, origin } from '../../compiler/present';
import { trailLooksOf } from '../../compiler/trail-segment';
import type { Looks } from './trail-records';

export const anyTime = { life: float(0), loopPhase: float(0) };

export interface End {
  position: Vec3;
  /** Shared with the next segment, so that the two meet edge to edge. */
  tangent: Vec3;
  /** From 0 at the head to 1 at the tail. */
  along: Float;
  u: Float;
  width: Float;
  color: Vec4;
  looks: Looks;
  idLow: Int;
  idHigh: Int;
}

function ownerOf(end: End): ParticleState {
  const owner = new ParticleState();
  owner.set(idLow, end.idLow);
  owner.set(idHigh, end.idHigh);
  return owner;
}

/** One end of a segment. The next record is its other end, where a segment `begins`. */
export function endListing(stack: BoundStack, end: End, begins: Bool): Listing<string> {
  const { system } = stack.blueprint;
  const inputs = stack.inputsOf('trails', ownerOf(end), anyTime)!;
  const { widthOverTrail, colorOverTrail, textureScale } = inputs;
  const { tangent, along } = end;
  // A particle's size and a blade's length have the instance's scale in them already.
  const scaled = end.width.mul(inputs.sizeAffectsWidth || inputs.mode === 'blade' ? 1 : instanceScale);
  // The pattern must run on unbroken from one particle of a ribbon to the next.
  const seed = system.trails.mode === 'perParticle' ? randomOf(ownerOf(end), 'trails.pattern') : float(0);
  const parts = {
    width: packed('rough', scaled.mul(widthOverTrail.at(along)).max(0)),
    place: end.position.add(origin),
    tangent: packed('signed', scaledToCube(tangent)),
    u: end.u.mul(textureScale),
    tint: packed('shares', end.color.mul(colorOverTrail.at(along)).map(saturate).mul(instanceTint)),
    ...partsOfLooks([...end.looks.numbers, seed].slice(0, trailLooksOf(system).length), 3),
  };
  return inCells(listing<string>('segments', parts), begins);
}

/** Writes these ends one after the other. */
export function segmentRecord(...ends: Listing<string>[]): DrawRecord {
  const [{ kernel, words, parts }] = ends;
  const values = ends.flatMap((end) => end.kernel.appends[0].values);
  return {
    kernel: { ...kernel, appends: [{ ...kernel.appends[0], values }] },
    words: values.length,
    parts: [...parts, ...headPartsOf(parts, words)],
    axes: 'view',
    isShared: true,
    shadingParts: lookParts,
  };
}

/** From places before the origin is added. Far out, those in a record are too coarse to give a direction. */
export function tangentAt(before: Vec3, here: Vec3, after: Vec3): Vec3 {
  return here.sub(before).unit().add(after.sub(here).unit());
}
