import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { DrawnModels } from '../../runtime/meshes/drawn-models';
import type { EffectMesh } from '../../format/effect';
import { AnyMeshViews, type DrawnPart, type Dressing, type MeshSet } from '../../runtime/meshes/mesh-views';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { Patch } from '../../simulation/dissolve/patch';
import type { Pose } from '../../base/pose';
import type { Layering } from '../../runtime/layering';
import { DissolveMaterials } from './dissolve-materials';
import { DissolveInputs } from './dissolve-inputs';
import type { KeptShaders } from './kept-shaders';
import { LentMeshes } from './lent-meshes';
import { ownMeshes } from './own-meshes';
import { GameMeshes } from './game-meshes';
import { depthRenderersOf } from '../late-internals';

export class MeshViews extends AnyMeshViews<Node, Mesh, AssetContainer> {
  constructor(
    simulation: MeshSimulation,
    protected override readonly models: DrawnModels<AssetContainer> & { readonly shaders: KeptShaders },
    private readonly root: TransformNode,
  ) {
    super(simulation, models);
  }

  override get ready(): boolean {
    return super.ready && this.allMeshes.every((mesh) => mesh.isReady(true));
  }

  override meshesOf(name: string): Mesh[] {
    return super.meshesOf(name).filter((mesh) => !mesh.isDisposed());
  }

  override update(seconds: number, effectPose: Pose, layering: Layering): void {
    LentMeshes.of(this.root.getScene()).checkMode();
    super.update(seconds, effectPose, layering);
  }

  protected takeGameMeshes(nodes: readonly Node[]): GameMeshes {
    return new GameMeshes(nodes, this.root);
  }

  protected createOwnMeshes(mesh: EffectMesh): MeshSet<Mesh> {
    const { model, drawn } = this.models.get(mesh.model)!;
    return ownMeshes(mesh, model, drawn, this.root);
  }

  protected dress(parts: readonly DrawnPart<Mesh>[], patch: Patch): Dressing {
    const scene = this.root.getScene();
    const inputs = new DissolveInputs(patch, scene);
    const materials = new DissolveMaterials(parts, inputs, this.models.shaders);
    return {
      inputs,
      materials: {
        get isCompiled() {
          return materials.isCompiled;
        },
        apply() {
          materials.apply();
          for (const renderer of depthRenderersOf(scene)) materials.joinDepthPass(renderer);
        },
        dispose: () => materials.dispose(),
      },
    };
  }
}
