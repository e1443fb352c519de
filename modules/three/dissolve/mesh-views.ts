import type { Mesh, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { EffectMesh } from '../../format/effect';
import type { DrawnModels } from '../../runtime/meshes/drawn-models';
import { AnyMeshViews, type DrawnPart, type Dressing, type MeshSet } from '../../runtime/meshes/mesh-views';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { Patch } from '../../simulation/dissolve/patch';
import { DissolveInputs } from './dissolve-inputs';
import { DissolveMaterials, type DissolveStage } from './dissolve-materials';
import { GameMeshes } from './game-meshes';
import { ownMeshes } from './own-meshes';

type Models = DrawnModels<GLTF> & DissolveStage;

export class MeshViews extends AnyMeshViews<Object3D, Mesh, GLTF> {
  constructor(
    simulation: MeshSimulation,
    protected override readonly models: Models,
    private readonly root: Object3D,
  ) {
    super(simulation, models);
  }

  protected takeGameMeshes(objects: readonly Object3D[]): GameMeshes {
    return new GameMeshes(objects, this.root, this.models.scene);
  }

  protected createOwnMeshes(mesh: EffectMesh): MeshSet<Mesh> {
    const { model, drawn } = this.models.get(mesh.model)!;
    return ownMeshes(mesh, model, drawn, this.root);
  }

  protected dress(parts: readonly DrawnPart<Mesh>[], patch: Patch): Dressing {
    const inputs = new DissolveInputs(patch);
    return { inputs, materials: new DissolveMaterials(parts, inputs, this.models) };
  }
}
