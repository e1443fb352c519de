/** Where a texture of a material is read. */
import { defaultsOf } from '../../../../fields/fields';
import type { Say } from '../../../../base/report';
import { movedAxes, placementFields, type PlacementSettings } from '../../../../stack/image-placement';
import { within } from '../../format/curves';
import { numbersAt, tidy } from '../../format/raw';
import type { Wrap } from '../textures';
import { Driven } from './driven';

/** What a shader does to a texture's coordinates, beyond the tiling and offset that its slot has. */
export interface Motion {
  readonly tiling?: readonly number[];
  readonly shift?: readonly number[];
  readonly scroll?: readonly number[];
  readonly offsetX?: Driven;
  readonly offsetY?: Driven;
  /** Degrees. */
  readonly rotation?: Driven;
  /** What it turns about, before it is tiled and offset. With none, it turns after that, about the image's middle. */
  readonly pivot?: readonly number[];
  readonly wrap?: Wrap;
}

/** `slot` is the material's entry for the texture, and `wraps` are the texture's own along U and V. */
export function placementOf(
  slot: unknown,
  wraps: readonly Wrap[],
  motion: Motion,
  isFlowing: boolean,
  say: Say,
): PlacementSettings {
  const pair = (values: readonly number[]): [number, number] => {
    const [x, y] = values.map((value) =>
      tidy(within(value, placementFields.tiling, (how) => say('approximated', how))),
    );
    return [x, y];
  };
  const plain = defaultsOf(placementFields);
  const tiling = pair(motion.tiling ?? numbersAt(slot, 'm_Scale', 'xy', [1, 1]));
  const stored = numbersAt(slot, 'm_Offset', 'xy', [0, 0]).map((value, i) => value + (motion.shift?.[i] ?? 0));
  // The offset brings the pivot to the image's middle, which Kunai turns about, and the UV offset takes it back.
  const isTurned = !!motion.rotation && (!motion.rotation.isConstant || motion.rotation.at(0) % 360 !== 0);
  const offset = isTurned && motion.pivot ? motion.pivot.map((part, i) => 0.5 - tiling[i] * part) : stored;
  if (isTurned && motion.pivot && tiling[0] !== tiling[1])
    say('approximated', 'a texture is turned after its uneven tiling, where Unity turns it before');
  const [offsetX, offsetY] = [motion.offsetX, motion.offsetY].map((own, i) =>
    Driven.of(own ?? 0).plus(stored[i] - offset[i]),
  );
  const curves = (['offsetX', 'offsetY', 'rotation'] as const).map((name) => [
    name,
    { offsetX, offsetY, rotation: motion.rotation }[name]?.toCurve(placementFields.uv.fields[name]) ?? 0,
  ]);
  const placed: PlacementSettings = {
    ...plain,
    tiling,
    offset: pair(offset),
    scroll: pair(motion.scroll ?? [0, 0]),
    uv: { ...plain.uv, ...Object.fromEntries(curves) },
  };
  const isWarped = isFlowing || placed.uv.rotation !== 0;
  const leaves = movedAxes({ ...placed, tiling: [1, 1], offset: [0, 0] }).map(
    (moves, i) =>
      moves || isWarped || [placed.offset[i], placed.offset[i] + placed.tiling[i]].some((end) => end < 0 || end > 1),
  );
  const [wrap, other = wrap] = wraps.map((own) => motion.wrap ?? own).filter((_, i) => leaves[i]);
  if (wrap !== other) say('approximated', `a texture's Wrap is ${wrap} both ways, where Unity has ${other} along V`);
  // Auto repeats along the axes that move, and needs less of the shader.
  return { ...placed, wrap: wrap === undefined || (wrap === 'repeat' && !isWarped) ? 'auto' : wrap };
}
