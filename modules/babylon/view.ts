import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { IParticleSystem } from '@babylonjs/core/Particles/IParticleSystem.js';
import type { RenderingGroup } from '@babylonjs/core/Rendering/renderingGroup.js';
import type { RenderingManager } from '@babylonjs/core/Rendering/renderingManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Draw } from '../runtime/draws/draw';
import { placeInDrawOrder } from './draw-order';
import { type Guest, isEmpty, removeGuests } from './internals';
import type { ParticleMesh } from './particle-mesh';
import type { PassMesh } from './passes/pass-mesh';
import type { PassView } from './passes/pass-view';
import { ScenePasses } from './passes/scene-passes';

const isAlwaysInView = (): boolean => true;

/**
 * The particles of one pass: a camera's, a frame graph task's or a render target's. They join its rendering groups just
 * before those are drawn and leave just after, so it makes no difference how Babylon picked the groups' meshes, or when.
 */
export class View implements PassView {
  readonly meshes: PassMesh[] = [];
  /** False for a render target, whose list of meshes is the game's to fill. */
  isPicture = true;
  private readonly draws: Draw[] = [];
  /** A later view may rank a draw again before this one is drawn. */
  private readonly distances: number[] = [];
  /** By their ids: the groups that have guests, and whether each was empty. */
  private readonly hosts: (boolean | undefined)[] = [];
  private readonly standIns: Guest[] = [];
  private readonly passes: ScenePasses;
  private outer?: PassView;

  constructor(
    readonly scene: Scene,
    readonly manager: RenderingManager,
  ) {
    this.passes = ScenePasses.of(scene);
  }

  take(draws: readonly Draw[]): void {
    for (let i = 0; i < draws.length; i++) this.distances[i] = (this.draws[i] = draws[i]).distance;
    this.draws.length = draws.length;
  }

  /** Lists its meshes, and makes it the view in hand. */
  enter(): void {
    const { passes, draws, meshes } = this;
    this.outer = passes.view;
    passes.view = this;
    passes.extra?.enter();
    for (let i = 0, placed = 0; i < draws.length; i++) {
      const call = draws[i].call as ParticleMesh;
      if (!call.show()) continue;
      placeInDrawOrder(call.mesh, draws[i], this.distances[i], placed++ > 0);
      if (call.destination === 'scene') meshes.push(call.mesh);
      else passes.extra!.gather(call);
    }
    passes.extra?.endList();
  }

  /** Unless they are `sorted` among the transparent meshes, they are drawn before those, as Babylon's own particles are. */
  joinGroups(sorted: boolean): void {
    const { meshes } = this;
    for (let i = 0, groups = 0; i < meshes.length; i++) {
      const { subMeshes, renderingGroupId: id } = meshes[i];
      // Its bounds serve only to order it.
      subMeshes[0].isInFrustum = isAlwaysInView;
      if (sorted) this.lend(subMeshes[0]);
      else if (!(groups & (1 << id))) this.host(id).dispatchParticles(this.standInFor(id) as IParticleSystem);
      groups |= 1 << id;
    }
    if (this.isPicture) this.passes.lendModels?.(this);
  }

  lend(part: SubMesh): void {
    (part as Guest).isGuest = true;
    this.host(part.getMesh().renderingGroupId).dispatch(part);
  }

  drawGroup(id: number): void {
    for (const blends of [false, true]) {
      for (const mesh of this.meshes)
        if (mesh.renderingGroupId === id && mesh.material!.needAlphaBlending() === blends) mesh.draw();
    }
    this.scene.getEngine().setAlphaMode(0);
  }

  leave(): void {
    const { meshes, hosts } = this;
    while (meshes.length > 0) meshes.pop();
    for (let id = 0; id < hosts.length; id++) {
      if (hosts[id] !== undefined) removeGuests(this.manager.getRenderingGroup(id), hosts[id]!);
      hosts[id] = undefined;
    }
    this.passes.view = this.outer;
  }

  private host(id: number): RenderingGroup {
    const group = this.manager.getRenderingGroup(id);
    this.hosts[id] ??= isEmpty(group);
    return group;
  }

  private standInFor(id: number): Guest {
    const system = { isGuest: true, layerMask: -1, emitter: {}, render: () => (this.drawGroup(id), 0) };
    return (this.standIns[id] ??= system);
  }
}
