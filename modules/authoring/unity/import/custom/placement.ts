/** Where a texture of a material is read. */
import { defaultsOf } from '../../../../fields/fields';
import type { Say } from '../../../../base/report';
import { movedAxes, placementFields, type PlacementSettings } from '../../../../stack/image-placement';
import { within } from '../../format/curves';
import { numbersAt, tidy } from '../../format/raw';
import type { Wrap } from '../textures';
import type { Driven } from './driven';

/** What a shader does to a texture's coordinates, beyond the tiling and offset that its slot has. */
export interface Motion {
  readonly tiling?: readonly number[];
  readonly shift?: readonly number[];
  readonly scroll?: readonly number[];
  readonly offsetX?: Driven;
  readonly offsetY?: Driven;
  /** Degrees. */
  readonly rotation?: Driven;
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
  const curves = (['offsetX', 'offsetY', 'rotation'] as const).map((name) => [
    name,
    motion[name]?.toCurve(placementFields.uv.fields[name]) ?? 0,
  ]);
  const placed: PlacementSettings = {
    ...plain,
    tiling: pair(motion.tiling ?? numbersAt(slot, 'm_Scale', 'xy', [1, 1])),
    offset: pair(numbersAt(slot, 'm_Offset', 'xy', [0, 0]).map((value, i) => value + (motion.shift?.[i] ?? 0))),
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
