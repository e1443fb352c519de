import type { AnyValues, Fields } from '../../fields/fields';
import type { Vector3 } from '../../fields/values';
import type { Knob, Outline } from './outline';

/** Something of a module's that has a place in the scene. The editor draws it, and its tools move, turn and size it. */
export interface Gizmo {
  /** Unique within its system. */
  readonly label: string;
  /** Picks its colour. */
  readonly kind: 'transform' | 'shape' | 'collider' | 'trigger' | 'field';
  /** From the module's settings to the object that holds `values`. */
  readonly path: readonly (string | number)[];
  readonly fields: Fields;
  readonly values: { readonly position: Vector3; readonly rotation: Vector3; readonly scale?: Vector3 } & AnyValues;
  /** What its position and rotation are relative to. */
  readonly space: 'emitter' | 'effect';
  readonly outline: Outline;
  /** Knobs for its own scale, and so not under it. */
  readonly scaleKnobs?: readonly Knob[];
}

/** Shows one of the effect's meshes: the one of this name, or with no name the first. */
export interface MeshGizmo {
  readonly mesh: string;
}

/** One for each entry of a list, in the effect's space. */
export function listGizmos<Item extends Gizmo['values']>(
  { label, kind, path, fields }: Pick<Gizmo, 'label' | 'kind' | 'path' | 'fields'>,
  items: readonly Item[],
  outlineOf: (item: Item) => Outline,
): Gizmo[] {
  return items.map((values, i) => ({
    ...{ label: `${label} ${i + 1}`, kind, path: [...path, i] },
    ...{ fields, values, space: 'effect', outline: outlineOf(values) },
  }));
}
