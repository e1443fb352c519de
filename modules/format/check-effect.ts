import { FieldError } from '../fields/validate';
import { meshFields } from '../stack/mesh-dissolve';
import { checkAllSystems, meshNamed } from './check';
import type { Effect } from './effect';
import { checkContainers } from './nesting';
import { checkNames } from './parameter-fields';
import { checkParameters } from './parameters';
import { linkExpressions } from './expressions';

export function checkMeshes({ meshes, parameters }: Effect): void {
  meshes.forEach(({ name, sockets, dissolve: { mask } }, i) => {
    checkNames(meshFields, { sockets }, ['meshes', i], parameters);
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
  checkContainers(effect);
  linkExpressions(effect);
}
