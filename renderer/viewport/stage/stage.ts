import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { addGradedDisplay, addRawDisplay } from '../../../modules/babylon/look/display';
import type { PreviewSetup } from '../../../modules/protocol/preview-setup';
import type { Rgb, Vector3 as Place } from '../../../modules/fields/values';
import type { WorldInput } from '../../../modules/stack/world';
import { Scenery } from '../scenery/scenery';
import { type Backdrop, plainBackdrop } from './backdrop';
import { addFigure } from './figure';
import { addGround, type GroundLook } from './ground';
import { stageWorld } from './hills';
import { looks } from './looks';
import { PixelView } from './pixel-view';
import { Sky } from './sky';
import { addLighting, gatherCasters, setLights } from './lighting';
import { type Crowd, fitView } from './fit-view';
import { OverdrawView } from './overdraw-view';
import { addProps } from './props';
import { defaultOrbit, defaultView, type ViewSettings } from '../../../modules/protocol/view-settings';

export interface StageOptions {
  /** No ground, bloom or tone mapping. */
  readonly raw?: boolean;
  /** sRGB. It takes the place of the view's background. */
  readonly background?: Rgb;
  readonly view?: Partial<ViewSettings>;
}

/** What is left out stays as it is. */
export interface Placement {
  readonly position?: Place;
  readonly target?: Place;
  /** Vertical, in degrees. */
  readonly fov?: number;
  readonly near?: number;
}

/** The scene that effects are shown in, in the editor and by `kunai render`. */
export class Stage {
  readonly scene: Scene;
  readonly camera: ArcRotateCamera;
  readonly shadows: ShadowGenerator;
  readonly overdraw: OverdrawView;
  readonly scenery: Scenery;
  readonly pixelView: PixelView;
  private view = defaultView;
  private readonly isRaw: boolean;
  private readonly fixedBackdrop?: Backdrop;
  private passes: PostProcess[] = [];
  private readonly sky: Sky;
  private readonly showGround?: (look: GroundLook) => void;
  private props?: TransformNode;
  private figure?: Mesh;

  /** `readBytes` gives the files of a preview setup. */
  constructor(
    private readonly engine: AbstractEngine,
    readBytes: ReadBytes,
    { raw = false, background = raw ? [0, 0, 0] : undefined, view }: StageOptions = {},
  ) {
    this.scene = new Scene(engine);
    this.camera = new ArcRotateCamera('camera', ...defaultOrbit, 7, new Vector3(0, 1, 0), this.scene);
    this.camera.fov = Math.PI / 4;
    this.camera.minZ = 0.1;
    this.isRaw = raw;
    this.fixedBackdrop = background && plainBackdrop(background);
    this.pixelView = new PixelView(this.camera);
    this.sky = new Sky(this.scene, this.pixelView);
    this.shadows = addLighting(this.scene);
    if (!raw) this.showGround = addGround(this.camera, () => this.backdrop);
    this.overdraw = new OverdrawView(this.camera);
    this.scenery = new Scenery(this.scene, readBytes);
    this.setView({ ...defaultView, ...view });
    // Effects show and hide their meshes as the scene picks them, and shadows are drawn right after that.
    this.scene.onAfterActiveMeshesEvaluationObservable.add(() => gatherCasters(this.shadows));
  }

  /** What `world` collision meets. It is the same object for the same ground. */
  get world(): WorldInput {
    return this.scenery.world ?? stageWorld(this.view);
  }

  private get backdrop(): Backdrop {
    return this.fixedBackdrop ?? looks[this.view.look].backdrop(this.view);
  }

  async setSetup(setup: PreviewSetup): Promise<void> {
    await this.scenery.show(setup);
    this.pixelView.show(setup.projection === 'pixels' ? setup.pixelsPerMeter : undefined);
    this.setView(this.view);
  }

  setView(view: ViewSettings): void {
    this.view = view;
    const { isHdr, lights } = looks[view.look];
    const { picture, world: level } = this.scenery;
    this.setHdr(isHdr);
    setLights(this.shadows, lights);
    this.sky.show(this.backdrop, picture);
    const hasGround = view.ground && !level && !this.pixelView.isOn;
    this.showGround?.({ shows: hasGround ? (picture ? 'depth' : 'all') : 'nothing', isHilly: view.hills, lights });
    if (view.props) this.props ??= addProps(this.scene);
    this.props?.setEnabled(view.props);
    if (view.figure) this.figure ??= addFigure(this.scene);
    this.figure?.setEnabled(view.figure);
    this.overdraw.show(view.overdraw);
  }

  private setHdr(isHdr: boolean): void {
    const { camera, scene } = this;
    if (isHdr === scene.imageProcessingConfiguration.applyByPostProcess) return;
    scene.imageProcessingConfiguration.applyByPostProcess = isHdr;
    // Its pass has to come last.
    this.overdraw.show(false);
    for (const pass of this.passes) pass.dispose(camera);
    this.passes = !isHdr ? [] : this.isRaw ? addRawDisplay(camera) : addGradedDisplay(camera, () => this.view);
  }

  /** Settles when the next frame will draw everything that is in the scene now. */
  async whenReady(): Promise<void> {
    const { scene, shadows } = this;
    gatherCasters(shadows);
    const shadowsReady = (): boolean =>
      shadows
        .getShadowMap()!
        .renderList!.every((mesh) => mesh.subMeshes.every((part) => shadows.isReady(part, false, false)));
    const isReady = (): boolean =>
      [scene.isReady(false), shadowsReady(), this.overdraw.ready, ...this.passes.map((pass) => pass.isReady())].every(
        Boolean,
      );
    while (!isReady()) await new Promise((resume) => setTimeout(resume, 5));
  }

  render(): void {
    this.pixelView.aim();
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }

  place({ position, target, fov, near }: Placement): void {
    const { camera } = this;
    if (this.pixelView.isOn) return;
    if (fov !== undefined) camera.fov = (fov * Math.PI) / 180;
    if (near !== undefined) camera.minZ = near;
    if (target) camera.target.fromArray(target);
    if (!position) return;
    camera.lowerBetaLimit = camera.upperBetaLimit = null;
    camera.setPosition(Vector3.FromArray(position));
    // The orbit is worked out only when the position changes, and it may have been given the one it had.
    camera.rebuildAnglesAndRadius();
  }

  /** Keeps the camera's heading, and moves it until the particles fill the view. */
  frame(crowds: readonly Crowd[]): void {
    if (this.pixelView.isOn) return this.pixelView.reset();
    if (crowds.every(({ particles }) => particles.length === 0)) return;
    const { camera } = this;
    const slope = Math.tan(camera.fov / 2);
    const slopes = [slope * this.engine.getAspectRatio(camera), slope] as const;
    const { target, distance } = fitView(crowds, { view: camera.getViewMatrix(true), slopes, near: camera.minZ });
    camera.target.copyFrom(target);
    camera.radius = distance;
    camera.maxZ = Math.max(camera.maxZ, 4 * distance);
  }
}
