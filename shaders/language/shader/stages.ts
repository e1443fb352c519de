/** One function gives a vertex and a fragment stage. What it interpolates is computed in the first. */
import { isConstant, type Node, type Variable } from '../graph';
import type { Bool, Expression, Float } from '../scalars';
import type { Vec2, Vec4 } from '../vectors';
import { native, pixel, slopesOf, type Texture, type Value, vec4Of } from './inputs';
import { type Dialect, ShaderWriter } from './writer';

/** What depends on how a pixel comes to be shaded: by a rasteriser, or as a splat. Do not use it in a loop. */
export interface Fragment {
  readonly pixel: Vec2;
  /** A value of the vertex stage, of up to four floats, at this pixel. */
  interpolate<T extends Expression<T>>(value: T): T;
  /** How much it changes from this pixel to the next, along X and along Y. */
  slopes<T extends Expression<T>>(value: T): [T, T];
  sample(texture: Texture, point: Vec2): Vec4;
  discard(when: Bool): void;
}

/**
 * Lets either stage use a value of the vertex stage that is the same over a primitive. Varyings are few, so the fragment
 * stage may have to work it out `again`. One that it cannot work out must be a whole number.
 */
export type Flat = (name: string, value: Vec4, again?: Vec4) => Vec4;

export type Stages = (
  fragment: Fragment,
  flat: Flat,
) => {
  readonly position: Vec4;
  readonly color: Vec4;
  /** It is dropped before anything else is worked out. */
  readonly isCulled?: Bool;
  readonly isDiscarded?: Bool;
  readonly depth?: Float;
};

/** Every device has 15 varyings. What is interpolated comes first, and one flat value cannot be worked out again. */
const [mostVaryings, mostFlat] = [14, 5];

/** `varyings` is given each value that is interpolated, by its name. */
export function rasterised(writer: ShaderWriter, varyings = new Map<string, Value>(), prefix = 'between'): Fragment {
  const names = new Map<string, string>();
  const sloped: Node[][] = [];
  // These need the neighbouring pixels, so they come before any discard.
  const early = <T extends Value>(value: T): T => (sloped.push(value.nodes()), value);
  return {
    pixel: pixel(),
    interpolate(value) {
      const nodes = value.nodes();
      const key = nodes.map(({ serial }) => serial).join();
      const name = names.get(key) ?? prefix + names.size;
      names.set(key, name);
      varyings.set(name, value);
      return value.withNodes(native('variable', nodes.length, [], { kind: 'varying', name, size: nodes.length }));
    },
    slopes: (value) => slopesOf(value).map(early) as [typeof value, typeof value],
    sample: (texture, point) => early(texture.call('sample', 4, point)),
    discard(when) {
      for (const nodes of sloped.splice(0)) writer.compute(nodes);
      writer.run('discard', [when]);
    },
  };
}

/** Writes the varyings that the fragment stage has read. */
export function writeVaryings(
  vertex: ShaderWriter,
  fragment: ShaderWriter,
  varyings: ReadonlyMap<string, Value>,
): void {
  for (const [name, value] of varyings) {
    const variable = fragment.variables.get(name);
    if (variable) vertex.write(variable, value);
  }
}

const output = (name: string): Variable => ({ kind: 'builtin', name, size: 4 });

/** Each stage has a dialect, since an engine may name a varying differently in each. */
export function writeStages(
  stages: Stages,
  ofVertex: Dialect,
  ofFragment: Dialect,
  hasFlatVaryings = true,
): [ShaderWriter, ShaderWriter] {
  const varyings = new Map<string, Value>();
  const [flats, passed] = [new Set<string>(), new Set<string>()];
  const flat: Flat = (name, value, again) => {
    if (!varyings.has(name)) varyings.set(name, value);
    flats.add(name);
    const variable = { kind: 'varying', name, size: 4, isFlat: hasFlatVaryings } as const;
    return vec4Of(native(again ? 'flatIfRoom' : 'flat', 4, [value, again ?? value], variable));
  };
  const flatIfRoom = ({ name }: Variable): string =>
    passed.has(name) || (hasFlatVaryings && passed.size < Math.min(mostFlat, mostVaryings - varyings.size + flats.size))
      ? passed.add(name) && '$V'
      : '$1';
  const vertex = new ShaderWriter({ ...ofVertex, patterns: { ...ofVertex.patterns, flat: '$0', flatIfRoom: '$0' } });
  const fragment = new ShaderWriter({
    ...ofFragment,
    patterns: { ...ofFragment.patterns, flat: hasFlatVaryings ? '$V' : 'round($V)', flatIfRoom },
  });
  const { position, color, isCulled, isDiscarded, depth } = stages(rasterised(fragment, varyings), flat);
  const discard = (when?: Bool): unknown => when && !isConstant(when.node, 0) && fragment.run('discard', [when]);
  discard(isCulled);
  fragment.write(output('fragmentColor'), color);
  if (depth) fragment.write(output('fragmentDepth'), depth);
  discard(isDiscarded);
  vertex.write(output('clipPosition'), position);
  writeVaryings(vertex, fragment, varyings);
  return [vertex, fragment];
}
