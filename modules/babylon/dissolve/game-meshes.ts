import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { takesPlugins } from './copy-material';
import { hasFrozenMeshes, thaw } from '../late-internals';
import { LentMeshes } from './lent-meshes';
import type { DrawnPart, MeshSet } from '../../runtime/meshes/mesh-views';
import { GameBody } from '../../runtime/meshes/game-body';
import { rigOf, shownMeshes } from './game-body';

const taken = new WeakSet<AbstractMesh>();

function checkMesh(mesh: AbstractMesh): void {
  const name = JSON.stringify(mesh.name);
  if (taken.has(mesh)) throw new Error(`${name} is being dissolved already; dispose of that effect first`);
  if (mesh.hasThinInstances) throw new Error(`${name} has thin instances, which cannot dissolve`);
  if ((mesh.isAnInstance || mesh.hasInstances) && hasFrozenMeshes(mesh.getScene()))
    throw new Error(`${name} is drawn as an instance, which cannot dissolve while active meshes are frozen`);
  for (const material of mesh.material instanceof MultiMaterial ? mesh.material.subMaterials : [mesh.material]) {
    if (!material || takesPlugins(material)) continue;
    throw new Error(`${name} has a ${material.getClassName()}, and only PBR and standard materials can dissolve`);
  }
}

const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

function show(mesh: AbstractMesh, isVisible: boolean): void {
  mesh.isVisible = isVisible;
  // Aggressive priority goes on drawing the instances of an earlier frame.
  if (!hasFrozenMeshes(mesh.getScene())) thaw(sourceOf(mesh));
}

/** Hardware instances share one material, so one of them is hidden, and a mesh of its own is drawn in its place. */
function standIn(mesh: AbstractMesh): Mesh {
  const source = sourceOf(mesh);
  const double = new Mesh(mesh.name, mesh.getScene(), { source, parent: mesh, doNotCloneChildren: true });
  double.position.setAll(0);
  double.rotation.setAll(0);
  double.rotationQuaternion = null;
  double.scaling.setAll(1);
  double.setPivotMatrix(Matrix.Identity());
  double.setEnabled(true);
  double.isVisible = true;
  double.layerMask = mesh.layerMask;
  LentMeshes.of(mesh.getScene()).add(double);
  show(mesh, false);
  for (const light of mesh.getScene().lights) {
    for (const generator of light.getShadowGenerators()?.values() ?? []) {
      const casters = generator.getShadowMap()?.renderList;
      if (casters?.includes(mesh)) casters.push(double);
    }
  }
  return double;
}

/** The meshes under a game's nodes. The game goes on posing and showing them. */
export class GameMeshes implements MeshSet<Mesh> {
  readonly body: GameBody;
  readonly parts: readonly DrawnPart<Mesh>[];
  private readonly meshes: readonly AbstractMesh[];

  /** Throws the cause, having changed nothing. */
  constructor(nodes: readonly Node[], effectRoot: Node) {
    this.meshes = [...new Set(nodes.flatMap((node) => shownMeshes(node, effectRoot)))];
    if (this.meshes.length === 0) throw new Error('there is no visible mesh in what it was given');
    this.meshes.forEach(checkMesh);
    this.body = new GameBody(rigOf(nodes[0], this.meshes));
    this.parts = this.meshes.map((mesh, i) => ({
      mesh: mesh instanceof Mesh && !mesh.hasInstances ? mesh : standIn(mesh),
      firstVertex: this.body.firstVertices[i],
    }));
    for (const { mesh } of this.parts) taken.add(mesh);
  }

  dispose(): void {
    this.parts.forEach(({ mesh }, i) => {
      taken.delete(mesh);
      if (mesh === this.meshes[i]) return;
      mesh.dispose();
      show(this.meshes[i], true);
    });
  }
}
