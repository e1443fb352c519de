import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import type { MeshDraw } from '../shading/bind-draw';
import { BendPass } from './bend-pass';
import { CameraTargets } from './camera-targets';
import { compileFor, meshesOfGame } from './game-shaders';
import { depthName, layerName, PassQuads } from './pass-quads';
import type { Stage } from './rehearsal';
import { readsDepth } from './scene-passes';
import { createFarDepth, type Format } from './targets';

function writesDepth(mesh: AbstractMesh): boolean {
  const material = mesh.material ?? mesh.getScene().defaultMaterial;
  return (
    !mesh.infiniteDistance &&
    !material.disableDepthWrite &&
    (material.forceDepthWrite || !material.needAlphaBlendingForMesh(mesh))
  );
}

/** The extra passes that particles need in a scene: its depth, small layers, distortion and the overdraw count. */
export class ExtraPasses {
  private needsDepthBuffer = false;
  /** For the camera in hand, by the name of their target. A layer has a quad that lays it over the scene. */
  private readonly routed = new Map<string, { scale: number; meshes: Set<Mesh>; composite?: Mesh }>();
  /** The scales at which the camera in hand reads the scene's depth. */
  private readonly depthScales = new Set<number>();
  private readonly quads: PassQuads;
  private readonly cameras = new Map<Camera, { targets: CameraTargets; bend?: BendPass }>();
  /** Of the target that is being drawn. */
  private scale = 1;
  private farDepth?: BaseTexture;
  /** Some mesh has been routed here. */
  private isInUse = false;

  constructor(
    private readonly scene: Scene,
    private readonly state: { readonly countsOverdraw: boolean; readonly isDrawingPicture: boolean },
  ) {
    this.quads = new PassQuads(
      scene,
      (name) => this.target(name),
      () => this.state.isDrawingPicture,
    );
    scene.onAfterActiveMeshesEvaluationObservable.add(() => this.schedule(scene.activeCamera!));
    scene.onAfterRenderTargetsRenderObservable.add(() => (this.scale = 1));
    scene.onAfterCameraRenderObservable.add(() => this.endCamera());
  }

  /** Whether the passes for the meshes routed so far are compiled. */
  get ready(): boolean {
    const bends = [...this.cameras.values()].flatMap(({ bend }) => bend ?? []);
    return this.quads.ready && bends.every((bend) => bend.ready);
  }

  /** The active camera's counts, as of the last frame that counted. */
  get overdraw(): RenderTargetTexture | undefined {
    return this.target('overdraw');
  }

  /** Of the active camera's solid things, in a frame that has asked for it. */
  get depthBuffer(): InternalTexture | null | undefined {
    return this.target('opaque')?.depthStencilTexture;
  }

  askForDepthBuffer(): void {
    this.needsDepthBuffer = true;
  }

  /** Waiting for shaders routes a mesh too, and it may have been edited since. */
  forget(mesh: Mesh): void {
    for (const { meshes } of this.routed.values()) meshes.delete(mesh);
  }

  /** For a mesh that reads the scene's depth. `layers` is the mask that the camera draws. */
  add(mesh: Mesh, destination: Destination, resolutionScale: number, layers: number): void {
    const camera = this.scene.activeCamera;
    // The passes are made for a mesh that has nothing to show yet too, so that they compile in good time.
    const scale = destination === 'layer' ? resolutionScale : 1;
    this.quads.depth(scale);
    this.isInUse = true;
    const composite = destination === 'layer' ? this.quads.composite(scale, mesh.renderingGroupId) : undefined;
    if (destination === 'distortion' && camera) this.fitBend(camera);
    if (!mesh.isVisible) return;

    this.askForDepthBuffer();
    this.depthScales.add(scale);
    if (composite) {
      composite.isVisible = true;
      composite.layerMask = layers;
    }
    const name = composite ? layerName(scale, mesh.renderingGroupId) : destination;
    if (destination !== 'scene') this.meshesFor(name, scale, composite).add(mesh);
  }

  /**
   * Binds `sceneDepth`: metres along the view axis, one 32-bit float for each pixel of the target being drawn. A mirror
   * has none, and hides particles by its depth buffer alone.
   */
  bindDepth(effect: { setTexture(name: string, texture: BaseTexture): void }): void {
    const own = (this.state.isDrawingPicture || this.isDrawingOwnTarget) && this.target(depthName(this.scale));
    effect.setTexture('sceneDepth', own || (this.farDepth ??= createFarDepth(this.scene)));
  }

  get isDrawingOwnTarget(): boolean {
    return this.cameras.get(this.scene.activeCamera!)?.targets.isDrawing ?? false;
  }

  /** Starts the shaders with which the game's solid meshes draw their depth, and says whether they have compiled. */
  compileSolids(): boolean {
    const { scene } = this;
    if (!this.isInUse || !scene.activeCamera) return true;
    return compileFor(
      scene,
      this.partsOf(scene.activeCamera).targets.depthPass,
      meshesOfGame(scene).filter(writesDepth),
    );
  }

  /** Goes through the targets that these draws need. Gives the quads that lay their layers over the picture. */
  rehearse({ camera, meshes, draw }: Stage, draws: readonly MeshDraw[]): Mesh[] {
    const users = draws.filter(readsDepth);
    if (users.length === 0) return [];
    const engine = this.scene.getEngine();
    const { targets } = this.partsOf(camera);
    const drawInto = (name: string, scale: number, format: Format, drawn: AbstractMesh[]): void => {
      engine.bindFramebuffer(targets.obtain(name, scale, format).renderTarget!);
      draw(drawn, format === 'depthBuffer' ? targets.depthPass : undefined);
    };
    targets.beginFrame();
    drawInto('opaque', 1, 'depthBuffer', meshes.filter(writesDepth));
    return users.flatMap(({ mesh, destination, draw: { needs } }) => {
      const scale = destination === 'layer' ? needs.resolutionScale : 1;
      const name = destination === 'layer' ? layerName(scale, mesh.renderingGroupId) : destination;
      if (destination !== 'scene' || needs.depth)
        drawInto(depthName(scale), scale, 'metres', [this.quads.depth(scale)]);
      if (destination !== 'scene') drawInto(name, scale, 'light', [mesh]);
      return destination === 'layer' ? this.quads.composite(scale, mesh.renderingGroupId) : [];
    });
  }

  rehearseBend({ camera, draw }: Stage, picture: AbstractMesh[], bindNext: () => void): void {
    this.cameras.get(camera)?.bend?.rehearse(() => draw(picture), bindNext);
  }

  private meshesFor(name: string, scale: number, composite?: Mesh): Set<Mesh> {
    if (!this.routed.has(name)) this.routed.set(name, { scale, meshes: new Set(), composite });
    return this.routed.get(name)!.meshes;
  }

  private target(name: string): RenderTargetTexture | undefined {
    return this.cameras.get(this.scene.activeCamera!)?.targets.get(name);
  }

  private partsOf(camera: Camera): { targets: CameraTargets; bend?: BendPass } {
    if (!this.cameras.has(camera)) {
      this.cameras.set(camera, { targets: new CameraTargets(camera) });
      camera.onDisposeObservable.addOnce(() => this.release(camera));
    }
    return this.cameras.get(camera)!;
  }

  private fitBend(camera: Camera): void {
    const parts = this.partsOf(camera);
    if (parts.bend?.fits) return;
    parts.bend?.dispose();
    parts.bend = new BendPass(camera);
  }

  private schedule(camera: Camera): void {
    // With nothing to count, the counts must still be cleared.
    if (this.state.countsOverdraw) this.meshesFor('overdraw', 1);
    else if (!this.needsDepthBuffer && !this.cameras.has(camera)) return;
    const parts = this.partsOf(camera);
    const { targets } = parts;
    targets.beginFrame();
    if (this.needsDepthBuffer) {
      // The scene's own materials draw its depth, so whatever they discard or displace is left out or moved there too.
      const active = this.scene.getActiveMeshes();
      const solids = active.data.slice(0, active.length).filter(writesDepth);
      targets.schedule('opaque', 1, 'depthBuffer', () => solids, solids.length === 0);
    }
    for (const scale of this.depthScales)
      targets.schedule(depthName(scale), scale, 'metres', () => [this.quads.depth(scale)]);
    for (const [name, { scale, meshes, composite }] of this.routed) {
      const drawn = [...meshes].filter((mesh) => !mesh.isDisposed());
      targets.schedule(name, scale, 'light', () => ((this.scale = scale), drawn));
      if (composite && drawn.length > 0) placeLikeFarthest(composite, drawn, camera);
    }
    if (this.routed.has('distortion')) this.fitBend(camera);
    parts.bend?.use(this.routed.has('distortion') ? targets.get('distortion') : undefined);
  }

  private endCamera(): void {
    this.quads.endCamera();
    this.routed.clear();
    this.depthScales.clear();
    this.needsDepthBuffer = false;
  }

  private release(camera: Camera): void {
    const { targets, bend } = this.cameras.get(camera)!;
    targets.dispose();
    bend?.dispose();
    this.cameras.delete(camera);
  }
}

/** A layer is one transparent thing in the scene, drawn when the first of its systems would have been. */
function placeLikeFarthest(quad: Mesh, meshes: readonly Mesh[], camera: Camera): void {
  const centerOf = (mesh: Mesh): Mesh['position'] => mesh.getBoundingInfo().boundingSphere.centerWorld;
  const distance = (mesh: Mesh): number => centerOf(mesh).subtract(camera.globalPosition).length();
  const first = meshes.reduce((a, b) =>
    b.alphaIndex < a.alphaIndex || (b.alphaIndex === a.alphaIndex && distance(b) > distance(a)) ? b : a,
  );
  quad.alphaIndex = first.alphaIndex;
  centerOf(quad).copyFrom(centerOf(first));
}
