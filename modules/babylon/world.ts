import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { FieldError } from '../fields/validate';
import { type BakeOptions, heightFieldOver, type Triangles } from '../runtime/height-fields';
import type { HeightField } from '../stack/height-field';

export function trianglesOf(mesh: AbstractMesh): Triangles {
  const [positions, matrix] = [Array.from(mesh.getVerticesData('position') ?? []), mesh.computeWorldMatrix(true)];
  const point = new Vector3();
  for (let i = 0; i < positions.length; i += 3)
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, i), matrix, point).toArray(positions, i);
  const indices = mesh.getIndices();
  return { positions, indices: indices?.length ? indices : Array.from({ length: positions.length / 3 }, (_, i) => i) };
}

export function bakeHeightField(nodes: Node | readonly Node[], options: BakeOptions = {}): HeightField {
  const meshes = [nodes].flat().flatMap((node: Node) => {
    if (!node?.getChildMeshes) throw new FieldError(['bakeHeightField'], 'expected a node, or a list of nodes.');
    return [...('getVerticesData' in node ? [node as AbstractMesh] : []), ...node.getChildMeshes()];
  });
  return heightFieldOver(meshes.map(trianglesOf), options);
}
