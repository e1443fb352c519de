import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observer } from '@babylonjs/core/Misc/observable.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Member, MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { Pose } from '../../base/pose';
import { Coat } from './coat';
import { DissolveInputs } from './dissolve-inputs';
import { type Figure, ownFigure } from './figure';
import { GameFigure } from './game-figure';
import type { ModelShelf } from './model-shelf';
import { depthRenderersOf } from '../internals';

interface View {
  readonly figure: Figure;
  readonly inputs: DissolveInputs;
  readonly coats: readonly Coat[];
  /** What the figure was made from. */
  readonly origin: readonly unknown[];
}

/** All parts at once, so that none dissolves ahead of the others. */
function wearIfCompiled({ coats }: View): boolean {
  const isCompiled = coats.map((coat) => coat.isCompiled).every(Boolean);
  if (isCompiled) for (const coat of coats) coat.wear();
  return isCompiled;
}

/** Draws the meshes of one instance. */
export class MeshViews {
  private readonly views = new Map<string, View>();
  private readonly gameFigures = new Map<string, GameFigure>();
  private readonly shelfObserver: Observer<void>;

  constructor(
    private readonly simulation: MeshSimulation,
    private readonly shelf: ModelShelf,
    private readonly root: TransformNode,
  ) {
    this.shelfObserver = shelf.onClearing.add(() => {
      for (const name of this.views.keys()) if (!this.gameFigures.has(name)) this.removeView(name);
    });
  }

  get ready(): boolean {
    if (![...this.views.values()].map(wearIfCompiled).every(Boolean)) return false;
    return [...this.views.keys()].flatMap((name) => this.meshesOf(name)).every((mesh) => mesh.isReady(true));
  }

  meshesOf(name: string): Mesh[] {
    const parts = this.views.get(name)?.figure.parts ?? [];
    return parts.map(({ mesh }) => mesh).filter((mesh) => !mesh.isDisposed());
  }

  /** With no nodes, the effect's own model comes back. Throws the cause. */
  apply(name: string, nodes: readonly Node[] | undefined): void {
    this.release(name);
    this.simulation.setBody(name, undefined);
    if (!nodes) return;
    const figure = new GameFigure(nodes, this.root);
    this.gameFigures.set(name, figure);
    this.simulation.setBody(name, figure.body);
  }

  update(seconds: number, effectPose: Pose): void {
    const { members } = this.simulation;
    for (const name of this.views.keys()) if (!members.has(name)) this.release(name);
    const depthRenderers = depthRenderersOf(this.root.getScene());
    for (const member of members.values()) {
      const view = this.viewOf(member);
      if (!view) continue;
      view.figure.show?.(member.mesh, seconds);
      view.inputs.update(member, seconds, effectPose);
      // Until its shader is ready, a game's mesh is drawn whole, unless it ought to be gone.
      const mayWait = this.gameFigures.has(member.mesh.name) && member.mask.amountAt(seconds) < 1;
      if (mayWait && !wearIfCompiled(view)) continue;
      for (const coat of view.coats) coat.wear();
      for (const coat of view.coats) for (const renderer of depthRenderers) coat.joinDepthPass(renderer);
    }
  }

  hide(): void {
    for (const { figure } of this.views.values()) figure.hide?.();
  }

  dispose(): void {
    this.shelfObserver.remove();
    for (const name of [...this.views.keys(), ...this.gameFigures.keys()]) this.release(name);
  }

  /** `undefined` while its materials load. */
  private viewOf({ mesh, patch }: Member): View | undefined {
    const gameFigure = this.gameFigures.get(mesh.name);
    const stocked = this.shelf.get(mesh.model);
    const origin = gameFigure ? [gameFigure] : [stocked, mesh.animation];
    const known = this.views.get(mesh.name);
    if (known?.inputs.suits(patch) && origin.every((part, i) => part === known.origin[i])) return known;
    this.removeView(mesh.name);
    const figure = gameFigure ?? (stocked && ownFigure(mesh, stocked.model, stocked.container, this.root));
    if (!figure) return undefined;
    const inputs = new DissolveInputs(patch, this.root.getScene());
    const view = { figure, inputs, origin, coats: figure.parts.map((part) => new Coat(part, inputs)) };
    this.views.set(mesh.name, view);
    return view;
  }

  private removeView(name: string): void {
    const view = this.views.get(name);
    if (!view) return;
    for (const coat of view.coats) coat.dispose();
    view.inputs.dispose();
    if (view.figure !== this.gameFigures.get(name)) view.figure.dispose();
    this.views.delete(name);
  }

  private release(name: string): void {
    this.removeView(name);
    this.gameFigures.get(name)?.dispose();
    this.gameFigures.delete(name);
  }
}
