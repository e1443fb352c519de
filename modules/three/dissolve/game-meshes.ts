import type { Material, Mesh, Object3D, Scene } from 'three';
import { GameBody } from '../../runtime/meshes/game-body';
import type { DrawnPart, MeshSet } from '../../runtime/meshes/mesh-views';
import { rigOf, shownMeshes } from '../models/game-rig';

const taken = new WeakSet<Mesh>();

function checkMesh(mesh: Mesh): void {
  const name = JSON.stringify(mesh.name);
  if (taken.has(mesh)) throw new Error(`${name} is being dissolved already; dispose of that effect first`);
  const odd = [mesh.material]
    .flat()
    .find(({ type }: Material) => !/^Mesh(Standard|Physical|Lambert|Phong|Toon|Matcap|Basic)Material$/.test(type));
  if (odd) throw new Error(`${name} has a ${odd.type}, and only three's own mesh materials can dissolve`);
}

/** The meshes under a game's objects. The game goes on posing and showing them. */
export class GameMeshes implements MeshSet<Mesh> {
  readonly body: GameBody;
  readonly parts: readonly DrawnPart<Mesh>[];

  /** Throws the cause, having changed nothing. */
  constructor(objects: readonly Object3D[], effectRoot: Object3D, scene: Scene) {
    const meshes = shownMeshes(objects, effectRoot.parent ?? effectRoot);
    meshes.forEach(checkMesh);
    this.body = new GameBody(rigOf(objects[0], meshes, scene));
    this.parts = meshes.map((mesh, i) => ({ mesh, firstVertex: this.body.firstVertices[i] }));
    for (const mesh of meshes) taken.add(mesh);
  }

  dispose(): void {
    for (const { mesh } of this.parts) taken.delete(mesh);
  }
}
