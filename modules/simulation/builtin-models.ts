import type { Model, Surface } from '../assets/assets';
import { box, capsule, cylinder, quad, sphere } from '../assets/models/primitives';
import { defaultsOf } from '../fields/fields';
import { builtinPrefix } from '../format/builtin';
import { ringFields } from '../stack/ring';
import { ringSurface } from '../stack/ring-geometry';

const builders: Record<string, () => Surface> = {
  box,
  sphere: () => sphere(12, 1),
  dome: () => sphere(20, 0.5),
  ring() {
    const ring = ringSurface(defaultsOf(ringFields));
    return { ...ring, colors: ring.colors.slice().fill(1) };
  },
  quad,
  cylinder,
  capsule,
};

export const builtinModels = Object.keys(builders).map((name) => builtinPrefix + name);

/** For a name such as `box`. Throws the cause. */
export function builtinModel(name: string): Model {
  if (!Object.hasOwn(builders, name)) throw new Error(`the built-in ones are ${Object.keys(builders).join(', ')}`);
  return { rest: builders[name](), clips: [] };
}
