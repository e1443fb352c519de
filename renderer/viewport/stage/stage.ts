import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Rgb, Vector3 as Place } from '../../../modules/fields/values';
import { addChecker, type Backdrop, backdrops, plainBackdrop } from './backdrop';
import { addGradedDisplay, addRawDisplay } from './display';
import { addFigure } from './figure';
import { addGround } from './ground';
import { addLighting, gatherCasters } from './lighting';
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
  private view = defaultView;
  private readonly fixedBackdrop?: Backdrop;
  private readonly passes: PostProcess[];
  private readonly checker: Mesh;
  private readonly showHills?: (isHilly: boolean) => void;
  private props?: TransformNode;
  private figure?: Mesh;

  constructor(
    private readonly engine: AbstractEngine,
    { raw = false, background = raw ? [0, 0, 0] : undefined, view }: StageOptions = {},
  ) {
    this.scene = new Scene(engine);
    this.scene.imageProcessingConfiguration.applyByPostProcess = true;
    this.camera = new ArcRotateCamera('camera', ...defaultOrbit, 7, new Vector3(0, 1, 0), this.scene);
    this.camera.fov = Math.PI / 4;
    this.camera.minZ = 0.1;
    this.fixedBackdrop = background && plainBackdrop(background);
    this.checker = addChecker(this.scene);
    this.shadows = addLighting(this.scene);
    if (!raw) this.showHills = addGround(this.camera, () => this.backdrop);
    this.passes = raw ? addRawDisplay(this.camera) : addGradedDisplay(this.camera, () => this.view);
    this.overdraw = new OverdrawView(this.camera);
    this.setView({ ...defaultView, ...view });
    // Effects show and hide their meshes as the scene picks them, and shadows are drawn right after that.
    this.scene.onAfterActiveMeshesEvaluationObservable.add(() => gatherCasters(this.shadows));
  }

  private get backdrop(): Backdrop {
    return this.fixedBackdrop ?? backdrops[this.view.background];
  }

  setView(view: ViewSettings): void {
    this.view = view;
    this.scene.clearColor = this.backdrop.first.toColor4();
    this.checker.setEnabled(this.backdrop === backdrops.checker);
    this.showHills?.(view.hills);
    if (view.props) this.props ??= addProps(this.scene);
    this.props?.setEnabled(view.props);
    if (view.figure) this.figure ??= addFigure(this.scene);
    this.figure?.setEnabled(view.figure);
    this.overdraw.show(view.overdraw);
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
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }

  place({ position, target, fov, near }: Placement): void {
    const { camera } = this;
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
