import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable, Observer } from '@babylonjs/core/Misc/observable.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Model } from '../../assets/assets';
import type { Member, MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { Pose } from '../../base/pose';
import type { Layering } from '../../runtime/layering';
import { DissolveMaterials } from './dissolve-materials';
import { DissolveInputs } from './dissolve-inputs';
import type { KeptShaders } from './kept-shaders';
import { LentMeshes } from './lent-meshes';
import { type MeshSet, ownMeshes } from './own-meshes';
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

interface View {
  readonly meshes: MeshSet;
  readonly inputs: DissolveInputs;
  readonly materials: DissolveMaterials;
  /** What the meshes were made from. */
  readonly origin: readonly unknown[];
}

function applyIfCompiled({ materials }: View): boolean {
  const { isCompiled } = materials;
  if (isCompiled) materials.apply();
  return isCompiled;
}

/** Draws the meshes of one instance. */
export class MeshViews {
  private readonly views = new Map<string, View>();
  private readonly applied = new Map<string, GameMeshes>();
  private readonly cacheObserver: Observer<void>;

  constructor(
    private readonly simulation: MeshSimulation,
    private readonly modelCache: CachedModels,
    private readonly root: TransformNode,
  ) {
    this.cacheObserver = modelCache.onClearing.add(() => {
      for (const name of this.views.keys()) if (!this.applied.has(name)) this.removeView(name);
    });
  }

  get ready(): boolean {
    if (![...this.views.values()].map(applyIfCompiled).every(Boolean)) return false;
    return [...this.views.keys()].flatMap((name) => this.meshesOf(name)).every((mesh) => mesh.isReady(true));
  }

  meshesOf(name: string): Mesh[] {
    const parts = this.views.get(name)?.meshes.parts ?? [];
    return parts.map(({ mesh }) => mesh).filter((mesh) => !mesh.isDisposed());
  }

  /** With no nodes, the effect's own model comes back. Throws the cause. */
  apply(name: string, nodes: readonly Node[] | undefined): void {
    const hadBody = this.applied.has(name);
    this.release(name);
    if (hadBody || !nodes) this.simulation.setBody(name, undefined);
    if (!nodes) return;
    const meshes = new GameMeshes(nodes, this.root);
    this.applied.set(name, meshes);
    this.simulation.setBody(name, meshes.body);
  }

  update(seconds: number, effectPose: Pose, layering: Layering): void {
    LentMeshes.of(this.root.getScene()).checkMode();
    const { members } = this.simulation;
    for (const name of this.views.keys()) if (!members.has(name)) this.release(name);
    const depthRenderers = depthRenderersOf(this.root.getScene());
    for (const member of members.values()) {
      const view = this.viewOf(member);
      if (!view) continue;
      view.meshes.show?.(member.mesh, seconds, layering);
      view.inputs.update(member, seconds, effectPose);
      // Until its shader is ready, a game's mesh is drawn whole, unless it ought to be gone.
      const mayWait = this.applied.has(member.mesh.name) && member.mask.amountAt(seconds) < 1;
      if (mayWait && !applyIfCompiled(view)) continue;
      view.materials.apply();
      for (const renderer of depthRenderers) view.materials.joinDepthPass(renderer);
    }
  }

  hide(): void {
    for (const { meshes } of this.views.values()) meshes.hide?.();
  }

  dispose(): void {
    this.cacheObserver.remove();
    for (const name of [...this.views.keys(), ...this.applied.keys()]) this.release(name);
  }

  /** `undefined` while its materials load. */
  private viewOf({ mesh, patch }: Member): View | undefined {
    const gameMeshes = this.applied.get(mesh.name);
    const cached = this.modelCache.get(mesh.model);
    const origin = gameMeshes ? [gameMeshes] : [cached, mesh.animation];
    const known = this.views.get(mesh.name);
    if (known?.inputs.suits(patch) && origin.every((part, i) => part === known.origin[i])) return known;
    this.removeView(mesh.name);
    const meshes = gameMeshes ?? (cached && ownMeshes(mesh, cached.model, cached.container, this.root));
    if (!meshes) return undefined;
    const inputs = new DissolveInputs(patch, this.root.getScene());
    const view = {
      meshes,
      inputs,
      origin,
      materials: new DissolveMaterials(meshes.parts, inputs, this.modelCache.shaders),
    };
    this.views.set(mesh.name, view);
    return view;
  }

  private removeView(name: string): void {
    const view = this.views.get(name);
    if (!view) return;
    view.materials.dispose();
    view.inputs.dispose();
    if (view.meshes !== this.applied.get(name)) view.meshes.dispose();
    this.views.delete(name);
  }

  private release(name: string): void {
    this.removeView(name);
    this.applied.get(name)?.dispose();
    this.applied.delete(name);
  }
}
