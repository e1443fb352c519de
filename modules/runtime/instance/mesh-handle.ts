import { schemaOf } from '../../fields/schema';
import { validate } from '../../fields/validate';
import { type Dissolve, dissolveFields } from '../../stack/mesh-dissolve';
import type { MeshHandle } from '../api';
import type { InstanceMeshes } from './instance-meshes';
import { liveFields } from './live-fields';

const pointSchema = schemaOf(dissolveFields.center);

/** Of the first mesh, if no name is given. */
export function meshHandleOf(meshes: InstanceMeshes, wanted?: string): MeshHandle {
  const { name } = meshes.settingsOf(wanted);
  return {
    name,
    dissolve: liveFields(
      dissolveFields,
      'dissolve',
      (field) => meshes.settingsOf(name).dissolve[field as keyof Dissolve],
      (field, value) => meshes.change(name, { [field]: value }),
    ) as Dissolve,
    get parts() {
      return meshes.partsOf(name);
    },
    applyTo(nodes) {
      meshes.apply(name, [nodes].flat());
      return this;
    },
    release: () => meshes.apply(name, undefined),
    hit({ x, y, z }) {
      meshes.hit(name, validate(pointSchema, [x, y, z], ['hit']));
      return this;
    },
  };
}
