import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import { defaultsOf } from '../fields/fields';
import { type EffectMesh, transformFields } from './effect';

export function bareMesh(): EffectMesh {
  return { ...defaultsOf(meshFields), transform: defaultsOf(transformFields), dissolve: defaultsOf(dissolveFields) };
}
