import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import type { MeshDraw } from '../shading/mesh-draw';
import { eyesOf, inTurn } from '../shading/eyes';
import { type LeftPass, withoutPrePass } from '../target-internals';
import type { PassView } from './pass-view';
import { type Copier, depthCopy, pictureCopy } from './copier';
import { withEyesInTurn } from './eyes-in-turn';
import type { PassMesh } from './pass-mesh';
import { depthName, type Layer, PassQuads } from './pass-quads';
import { clearsDepth } from './snapshots';
import { createFarDepth, floatDepth, light, metres } from './targets';
import { ViewTargets } from './view-targets';
import { WebGlCopier } from './webgl-copier';
import { WebGpuCopier } from './webgpu-copier';

const halves = [0, 0.5].map((x) => ({ x, y: 0, width: 0.5, height: 1 }));
const transparent = new Color4(0, 0, 0, 0);

/** What the passes keep for one view. All but the targets are of its latest pass. */
class ViewParts {
  readonly layers = new Map<Layer, PassMesh[]>();
  /** The rendering group whose depth has been copied, and the scales at which that is there in metres. */
  depthGroup = -1;
  readonly depthScales: number[] = [];

  constructor(readonly targets: ViewTargets) {}
}

const centerOf = (mesh: Mesh): Mesh['position'] => mesh.getBoundingInfo().boundingSphere.centerWorld;

/**
 * The extra passes that particles need: the scene's depth, small layers, distortion and the overdraw count. Each runs in
 * the middle of the view's own pass, just before the draw that reads it, and starts from a copy of what that pass holds.
 */
export class ExtraPasses {
  /** The counts of the last view that counted. */
  overdraw?: RenderTargetTexture;
  private readonly quads: PassQuads;
  private readonly views = new Map<PassView | undefined, ViewParts>();
  private copier?: Copier;
  /** Of the target that is being drawn. */
  private scale = 1;
  private farDepth?: BaseTexture;
  private hasComplained = false;

  constructor(
    private readonly scene: Scene,
    private readonly state: { readonly countsOverdraw: boolean; readonly view?: PassView },
  ) {
    this.quads = new PassQuads(
      scene,
      (name) => this.parts.targets.get(name),
      (layer) => this.fill(layer),
    );
    scene.onAfterRenderObservable.add(() => this.trim());
  }

  /** Whether the passes that have been started are compiled. */
  get ready(): boolean {
    return this.quads.ready && (this.copier?.ready ?? true);
  }

  /** Of the view in hand, once `readDepth` has been called. */
  get depthBuffer(): InternalTexture | null | undefined {
    return this.parts.targets.get(depthCopy)?.depthStencilTexture;
  }

  startCopying(): Copier {
    const engine = this.scene.getEngine();
    return (this.copier ??= engine.isWebGPU ? new WebGpuCopier(this.scene) : new WebGlCopier(engine as ThinEngine));
  }

  /** Also for a draw that has nothing to show yet, so that its passes compile in good time. */
  start(destination: Destination, resolutionScale: number, group: number): void {
    this.startCopying();
    this.quads.depth(destination === 'layer' ? resolutionScale : 1);
    if (destination !== 'scene') this.layerOf(destination, resolutionScale, group);
  }

  /** A view lists its meshes between this and `endList`. */
  enter(): void {
    const parts = this.views.get(this.state.view);
    if (!parts) return;
    if (parts.layers.size > 0) parts.layers.clear();
    parts.depthGroup = -1;
  }

  /** A small layer is one transparent thing in the scene, drawn when the first of its systems would have been. */
  gather({ mesh, destination, draw }: MeshDraw & { mesh: PassMesh }): void {
    const layer = this.layerOf(destination, draw.needs.resolutionScale, mesh.renderingGroupId);
    const { layers } = this.parts;
    if (layers.get(layer)?.push(mesh)) return;
    layers.set(layer, [mesh]);
    if (destination === 'layer') this.list(layer.quad, mesh.alphaIndex, centerOf(mesh));
  }

  /** Distortion comes last in its rendering group. */
  endList(): void {
    if (this.state.countsOverdraw) {
      // With nothing to count, the counts must still be cleared.
      const [counts, { layers }] = [this.layerOf('overdraw', 1, 0), this.parts];
      layers.set(counts, layers.get(counts) ?? []);
    }
    const layers = this.views.get(this.state.view)?.layers;
    if (!layers?.size) return;
    for (const { destination, quad } of layers.keys())
      if (destination !== 'layer') this.list(quad, Infinity, this.scene.activeCamera!.globalPosition);
  }

  /** Call it just before a draw in the picture that reads the depth buffer, or `sceneDepth`. Says whether it can. */
  readDepth(group: number, inMetres: boolean): boolean {
    const { depthGroup, depthScales } = this.parts;
    if (depthGroup === group && (!inMetres || depthScales.includes(1))) return true;
    return this.aside((pass) => this.takeDepth(pass, group, inMetres ? 1 : undefined));
  }

  /** Binds `sceneDepth`: metres along the view axis, one 32-bit float for each pixel of the target being drawn. */
  bindDepth(effect: { setTexture(name: string, texture: BaseTexture): void }): void {
    const own = this.views.get(this.state.view)?.targets.get(depthName(this.scale));
    effect.setTexture('sceneDepth', own ?? (this.farDepth ??= createFarDepth(this.scene)));
  }

  /** Goes through the targets that these draws need, and then has the picture drawn with the quads of their layers. */
  rehearse(draws: readonly MeshDraw[], draw: (meshes: Mesh[]) => void, drawPicture: (quads: Mesh[]) => void): void {
    const users = draws.filter(({ destination, draw }) => destination !== 'scene' || draw.needs.depth);
    if (users.length === 0) return drawPicture([]);
    const { targets } = this.parts;
    targets.obtain(depthCopy, floatDepth);
    targets.obtain(pictureCopy, light);
    const quads = users.flatMap(({ mesh, destination, draw: { needs } }) => {
      const layer = destination !== 'scene' && this.layerOf(destination, needs.resolutionScale, mesh.renderingGroupId);
      const scale = layer ? layer.scale : 1;
      targets.bind(targets.obtain(depthName(scale), metres));
      withoutPrePass(this.scene, () => draw([this.quads.depth(scale)]));
      if (!layer) return [];
      targets.bind(targets.obtain(layer.name, light));
      withoutPrePass(this.scene, () => draw([mesh]));
      return destination === 'overdraw' ? [] : layer.quad;
    });
    drawPicture(quads);
    targets.trim(0);
  }

  private get parts(): ViewParts {
    const { view } = this.state;
    if (!this.views.has(view)) this.views.set(view, new ViewParts(new ViewTargets(this.scene)));
    return this.views.get(view)!;
  }

  private layerOf(destination: Destination, resolutionScale: number, group: number): Layer {
    const scale = destination === 'layer' ? resolutionScale : 1;
    return this.quads.layer(destination, scale, destination === 'overdraw' ? 0 : group);
  }

  private list(quad: PassMesh, alphaIndex: number, center: Mesh['position']): void {
    quad.alphaIndex = alphaIndex;
    centerOf(quad).copyFrom(center);
    this.state.view!.meshes.push(quad);
  }

  private fill(layer: Layer): boolean {
    const { destination, name, scale, quad } = layer;
    const { targets, layers } = this.parts;
    return this.aside((pass) => {
      if (!this.takeDepth(pass, quad.renderingGroupId, scale)) return false;
      const target = targets.obtain(name, light, scale);
      this.scale = scale;
      this.drawInto(target, layers.get(layer)!, true);
      this.scale = 1;
      if (destination === 'overdraw') this.overdraw = target;
      if (destination !== 'distortion') return destination === 'layer';
      if (this.copier!.copyPicture(pass, targets)) return true;
      if (!this.hasComplained)
        Logger.Error('Kunai cannot show distortion: the device will not copy what it draws into.');
      this.hasComplained = true;
      return false;
    });
  }

  /** Leaves the view's pass for the time of `work`, and gives what that says. */
  private aside(work: (pass: LeftPass) => boolean): boolean {
    const { scene } = this;
    const copier = this.startCopying();
    if (!copier.ready) return false;
    const pass = copier.leavePass();
    let isDone = false;
    this.parts.targets.size = eyesOf(scene.activeCamera) ? { width: 2 * pass.width, height: pass.height } : pass;
    try {
      withEyesInTurn(scene.activeCamera, () => withoutPrePass(scene, () => (isDone = work(pass))));
    } finally {
      pass.resume();
      scene.getEngine().wipeCaches();
      scene.resetCachedMaterial();
    }
    return isDone;
  }

  /** Says whether the shader that turns it into metres has compiled. */
  private takeDepth(pass: LeftPass, group: number, scale: number | undefined): boolean {
    const { parts } = this;
    const { targets, depthScales } = parts;
    if (parts.depthGroup !== group) {
      parts.depthGroup = group;
      depthScales.length = 0;
      if (!this.copier!.copyDepth(pass, targets)) this.drawDepth(group);
    }
    if (!scale || depthScales.includes(scale)) return true;
    const quad = this.quads.depth(scale);
    if (!quad.isReady(true)) return false;
    this.drawInto(targets.obtain(depthName(scale), metres, scale), [quad], false);
    depthScales.push(scale);
    return true;
  }

  /** Where there is no depth buffer that can be copied, the solid meshes are drawn again. */
  private drawDepth(last: number): void {
    const { scene } = this;
    const { targets } = this.parts;
    const engine = scene.getEngine();
    const { renderingGroups } = this.state.view!.manager;
    let first = last;
    while (first > 0 && !clearsDepth(scene, first)) first--;
    targets.bind(targets.obtain(depthCopy, floatDepth));
    engine.setAlphaMode(0);
    engine.clear(null, false, true);
    // The game's shaders are for two views.
    if (inTurn.eyes) return;
    scene.resetCachedMaterial();
    for (let id = first; id <= last; id++)
      renderingGroups[id]?.render(null, false, false, null, false, true, true, false);
  }

  private drawInto(target: RenderTargetTexture, meshes: readonly PassMesh[], ofParticles: boolean): void {
    const engine = this.scene.getEngine();
    const { currentRenderPassId } = engine;
    this.parts.targets.bind(target);
    if (ofParticles) engine.clear(transparent, true, false);
    engine.currentRenderPassId = target.renderPassId;
    this.scene.resetCachedMaterial();
    // A screen quad covers both eyes' halves at once.
    const turns = ofParticles && inTurn.eyes ? 2 : 1;
    for (inTurn.eye = 0; inTurn.eye < turns; inTurn.eye++) {
      if (turns > 1) engine.setViewport(halves[inTurn.eye]);
      for (const mesh of meshes) mesh.draw();
    }
    engine.currentRenderPassId = currentRenderPassId;
  }

  private trim(): void {
    this.quads.trim();
    if (this.views.size === 0 || this.scene.getFrameId() % 32 > 0) return;
    for (const [view, { targets }] of this.views) if (!targets.trim()) this.views.delete(view);
  }
}
