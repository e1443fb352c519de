import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable, Observer } from '@babylonjs/core/Misc/observable.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Model } from '../../assets/assets';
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

export interface CachedModel {
  readonly model: Model;
  /** A glTF with its materials. */
  readonly container?: AssetContainer;
  /** Why it does not look as it should. */
  readonly faults: readonly string[];
}

export interface CachedModels {
  /** What was made from the models must go before they do. */
  readonly onClearing: Observable<void>;
  readonly shaders: KeptShaders;
  get(reference: string): CachedModel | undefined;
}

export class MeshViews extends AnyMeshViews<Node, Mesh> {
  private readonly cacheObserver: Observer<void>;

  constructor(
    simulation: MeshSimulation,
    private readonly modelCache: CachedModels,
    private readonly root: TransformNode,
  ) {
    super(simulation);
    this.cacheObserver = modelCache.onClearing.add(() => this.dropOwnMeshes());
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

  override dispose(): void {
    this.cacheObserver.remove();
    super.dispose();
  }

  protected takeGameMeshes(nodes: readonly Node[]): GameMeshes {
    return new GameMeshes(nodes, this.root);
  }

  protected drawnModel(reference: string): CachedModel | undefined {
    return this.modelCache.get(reference);
  }

  protected createOwnMeshes(mesh: EffectMesh): MeshSet<Mesh> {
    const { model, container } = this.drawnModel(mesh.model)!;
    return ownMeshes(mesh, model, container, this.root);
  }

  protected dress(parts: readonly DrawnPart<Mesh>[], patch: Patch): Dressing {
    const scene = this.root.getScene();
    const inputs = new DissolveInputs(patch, scene);
    const materials = new DissolveMaterials(parts, inputs, this.modelCache.shaders);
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
