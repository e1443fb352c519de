import { type Mesh, type Object3D, type Scene, Vector3 } from 'three';
import { FieldError } from '../fields/validate';
import type { BakeOptions, Triangles } from '../runtime/height-fields';
import { heightFieldCode } from '../runtime/late-height-fields';
import { setWorldOf } from '../runtime/scene-world';
import type { HeightField } from '../stack/height-field';
import type { WorldInput } from '../stack/world';
import { SceneAdapter } from './scene-adapter';

/** Gives every effect in a scene these colliders, triggers, force fields and ground. Parts that are left out stay. */
export function setSceneWorld(scene: Scene, world: WorldInput): void {
  setWorldOf(SceneAdapter.of(scene).effects, world);
}

function trianglesOf(mesh: Mesh): Triangles {
  const { attributes, index } = mesh.geometry;
  const length = attributes.position?.count ?? 0;
  const positions: number[] = [];
  const point = new Vector3();
  for (let i = 0; i < length; i++)
    mesh
      .getVertexPosition(i, point)
      .applyMatrix4(mesh.matrixWorld)
      .toArray(positions, 3 * i);
  return { positions, indices: index ? Array.from(index.array) : Array.from({ length }, (_, i) => i) };
}

/**
 * Makes ground for `setWorld` or `setSceneWorld` from the highest surface of the meshes in and under some nodes,
 * visible or not.
 */
export async function bakeHeightField(
  objects: Object3D | readonly Object3D[],
  options: BakeOptions = {},
): Promise<HeightField> {
  const meshes = [objects].flat().flatMap((object: Object3D) => {
    if (!object?.isObject3D) throw new FieldError(['bakeHeightField'], 'expected an Object3D, or a list of them.');
    object.updateWorldMatrix(true, true);
    return object.getObjectsByProperty('isMesh', true) as Mesh[];
  });
  return (await heightFieldCode.load()).heightFieldOver(meshes.map(trianglesOf), options);
}
