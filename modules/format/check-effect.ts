import { FieldError } from '../fields/validate';
import { checkAllSystems, meshNamed } from './check';
import type { Effect } from './effect';
import { checkParameters } from './parameters';

export function checkMeshes({ meshes }: Effect): void {
  meshes.forEach(({ name, dissolve: { mask } }, i) => {
    if (meshes.findIndex((mesh) => mesh.name === name) < i) {
      throw new FieldError(['meshes', i, 'name'], `more than one mesh is named ${JSON.stringify(name)}.`);
    }
    const at = ['meshes', i, 'dissolve', 'mask'];
    if (mask !== '' && meshNamed(meshes, mask, at).dissolve.mask !== '') {
      throw new FieldError(at, `${JSON.stringify(mask)} has no mask of its own to share.`);
    }
  });
}

/** Throws a `FieldError`. */
export function checkEffect(effect: Effect): void {
  checkParameters(effect);
  checkAllSystems(effect);
  checkMeshes(effect);
}
