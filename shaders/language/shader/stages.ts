/** One function gives a vertex and a fragment stage. What it interpolates is computed in the first. */
import type { Node, Variable } from '../graph';
import type { Bool, Expression } from '../scalars';
import type { Vec2, Vec4 } from '../vectors';
import { native, pixel, type Texture, type Value } from './inputs';
import { type Dialect, ShaderWriter } from './writer';

/** What depends on how a pixel comes to be shaded: by a rasteriser, or as a splat. Do not use it in a branch or a loop. */
export interface Fragment {
  readonly pixel: Vec2;
  /** A value of the vertex stage, of up to four floats, at this pixel. */
  interpolate<T extends Expression<T>>(value: T): T;
  /** How much it changes from this pixel to the next, along X and along Y. */
  slopes<T extends Expression<T>>(value: T): [T, T];
  sample(texture: Texture, point: Vec2): Vec4;
  discard(when: Bool): void;
}

export type Stages = (fragment: Fragment) => { readonly position: Vec4; readonly color: Vec4 };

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
    slopes(value) {
      const along = (axis: string): typeof value => early(value.withNodes(native(axis, value.nodes().length, [value])));
      return [along('slopeX'), along('slopeY')];
    },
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
export function writeStages(stages: Stages, ofVertex: Dialect, ofFragment: Dialect): [ShaderWriter, ShaderWriter] {
  const [vertex, fragment] = [new ShaderWriter(ofVertex), new ShaderWriter(ofFragment)];
  const varyings = new Map<string, Value>();
  const { position, color } = stages(rasterised(fragment, varyings));
  fragment.write(output('fragmentColor'), color);
  vertex.write(output('clipPosition'), position);
  writeVaryings(vertex, fragment, varyings);
  return [vertex, fragment];
}
