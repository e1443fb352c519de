import type { Pose } from '../../base/pose';
import type { EffectMesh } from '../../format/effect';
import type { Body } from '../../simulation/dissolve/body';
import type { Member, MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { Patch } from '../../simulation/dissolve/patch';
import type { MeshViews } from '../adapter';
import type { Layering } from '../layering';
import type { DissolveValues } from './dissolve-values';
import type { DrawnModels } from './drawn-models';

/** A mesh of an engine, and where its vertices begin among its body's. */
export interface DrawnPart<Mesh> {
  readonly mesh: Mesh;
  readonly firstVertex: number;
}

/** Meshes that a dissolve can cut. */
export interface MeshSet<Mesh> {
  readonly parts: readonly DrawnPart<Mesh>[];
  /** A game poses and hides its own meshes. */
  show?(settings: EffectMesh, seconds: number, layering: Layering): void;
  hide?(): void;
  dispose(): void;
}

/** Dissolving copies of one body's materials. Disposing of it gives the meshes their own back. */
export interface CutMaterials {
  readonly isCompiled: boolean;
  /** It is called in each frame. */
  apply(): void;
  dispose(): void;
}

export interface Dressing {
  readonly inputs: DissolveValues;
  readonly materials: CutMaterials;
}

interface View<Mesh> extends Dressing {
  readonly meshes: MeshSet<Mesh>;
  /** What the meshes were made from. */
  readonly origin: readonly unknown[];
}

function applyIfCompiled({ materials }: Dressing): boolean {
  const { isCompiled } = materials;
  if (isCompiled) materials.apply();
  return isCompiled;
}

/** Draws the meshes of one instance. An adapter supplies the meshes and their materials. */
export abstract class AnyMeshViews<Node, Mesh, Drawn> implements MeshViews<Node> {
  private readonly views = new Map<string, View<Mesh>>();
  private readonly applied = new Map<string, MeshSet<Mesh>>();

  constructor(
    private readonly simulation: MeshSimulation,
    protected readonly models: DrawnModels<Drawn>,
  ) {
    models.onClearing.add(this.dropOwnMeshes);
  }

  get ready(): boolean {
    return [...this.views.values()].map(applyIfCompiled).every(Boolean);
  }

  meshesOf(name: string): Mesh[] {
    return this.views.get(name)?.meshes.parts.map(({ mesh }) => mesh) ?? [];
  }

  /** With no nodes, the effect's own model comes back. Throws the cause. */
  apply(name: string, nodes: readonly Node[] | undefined): void {
    const hadBody = this.applied.has(name);
    this.release(name);
    if (hadBody || !nodes) this.simulation.setBody(name, undefined);
    if (!nodes) return;
    const meshes = this.takeGameMeshes(nodes);
    this.applied.set(name, meshes);
    this.simulation.setBody(name, meshes.body);
  }

  update(seconds: number, effectPose: Pose, layering: Layering): void {
    const { members } = this.simulation;
    for (const name of this.views.keys()) if (!members.has(name)) this.release(name);
    for (const member of members.values()) {
      const view = this.viewOf(member);
      if (!view) continue;
      view.meshes.show?.(member.mesh, seconds, layering);
      view.inputs.update(member, seconds, effectPose);
      // Until its shader is ready, a game's mesh is drawn whole, unless it ought to be gone.
      const mayWait = this.applied.has(member.mesh.name) && member.mask.amountAt(seconds) < 1;
      if (mayWait) applyIfCompiled(view);
      else view.materials.apply();
    }
  }

  hide(): void {
    for (const { meshes } of this.views.values()) meshes.hide?.();
  }

  dispose(): void {
    this.models.onClearing.delete(this.dropOwnMeshes);
    for (const name of [...this.views.keys(), ...this.applied.keys()]) this.release(name);
  }

  protected get allMeshes(): Mesh[] {
    return [...this.views.keys()].flatMap((name) => this.meshesOf(name));
  }

  /** Throws the cause, having changed nothing. */
  protected abstract takeGameMeshes(nodes: readonly Node[]): MeshSet<Mesh> & { readonly body: Body };
  protected abstract createOwnMeshes(mesh: EffectMesh): MeshSet<Mesh>;
  protected abstract dress(parts: readonly DrawnPart<Mesh>[], patch: Patch): Dressing;

  private readonly dropOwnMeshes = (): void => {
    for (const name of this.views.keys()) if (!this.applied.has(name)) this.removeView(name);
  };

  /** `undefined` while its materials load. */
  private viewOf({ mesh, patch }: Member): View<Mesh> | undefined {
    const gameMeshes = this.applied.get(mesh.name);
    const model = this.models.get(mesh.model);
    const origin = gameMeshes ? [gameMeshes] : [model, mesh.animation];
    const known = this.views.get(mesh.name);
    if (known?.inputs.suits(patch) && origin.every((part, i) => part === known.origin[i])) return known;
    this.removeView(mesh.name);
    const meshes = gameMeshes ?? (model && this.createOwnMeshes(mesh));
    if (!meshes) return undefined;
    const view = { meshes, origin, ...this.dress(meshes.parts, patch) };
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
