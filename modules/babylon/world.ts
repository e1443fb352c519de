import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { FieldError } from '../fields/validate';
import { type BakeOptions, heightFieldOver, type Triangles } from '../runtime/height-fields';
import { setWorldOf } from '../runtime/scene-world';
import type { HeightField } from '../stack/height-field';
import type { WorldInput } from '../stack/world';
import { SceneAdapter } from './scene-adapter';

/** Gives every effect in a scene these colliders, triggers, force fields and ground. Parts that are left out stay. */
export function setSceneWorld(scene: Scene, world: WorldInput): void {
  setWorldOf(SceneAdapter.of(scene).effects, world);
}

function trianglesOf(mesh: AbstractMesh): Triangles {
  const [positions, matrix] = [Array.from(mesh.getVerticesData('position') ?? []), mesh.computeWorldMatrix(true)];
  const point = new Vector3();
  for (let i = 0; i < positions.length; i += 3)
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, i), matrix, point).toArray(positions, i);
  const indices = mesh.getIndices();
  return { positions, indices: indices?.length ? indices : Array.from({ length: positions.length / 3 }, (_, i) => i) };
}

/** Of the meshes in and under some nodes, as they stand now, whether or not they are visible. */
export function bakeHeightField(nodes: Node | readonly Node[], options: BakeOptions = {}): HeightField {
  const meshes = [nodes].flat().flatMap((node: Node) => {
    if (!node?.getChildMeshes) throw new FieldError(['bakeHeightField'], 'expected a node, or a list of nodes.');
    return [...('getVerticesData' in node ? [node as AbstractMesh] : []), ...node.getChildMeshes()];
  });
  return heightFieldOver(meshes.map(trianglesOf), options);
}
