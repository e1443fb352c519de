import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import { srgbToLinear } from '../../modules/fields/color-spaces';
import type { Rgb } from '../../modules/fields/values';
import type { ParticleSnapshot } from '../../modules/simulation/program/inspect';
import { addGradedDisplay, addRawDisplay } from './display';
import { addGround } from './ground';

export interface StageOptions {
  /** No ground, bloom or tone mapping. */
  readonly raw?: boolean;
  /** sRGB. */
  readonly background?: Rgb;
}

const studioBackground: Rgb = [0.062, 0.068, 0.084];

/** The scene that effects are shown in, in the editor and by `kunai render`. */
export class Stage {
  readonly scene: Scene;
  readonly camera: ArcRotateCamera;
  private readonly passes: PostProcess[];

  constructor(
    private readonly engine: AbstractEngine,
    { raw = false, background = raw ? [0, 0, 0] : studioBackground }: StageOptions = {},
  ) {
    const linearBackground = Color3.FromArray(background.map(srgbToLinear));
    this.scene = new Scene(engine);
    this.scene.clearColor = linearBackground.toColor4();
    this.scene.imageProcessingConfiguration.applyByPostProcess = true;
    this.camera = new ArcRotateCamera('camera', -Math.PI * 0.38, Math.PI * 0.41, 7, new Vector3(0, 1, 0), this.scene);
    this.camera.fov = Math.PI / 4;
    this.camera.minZ = 0.1;
    if (!raw) addGround(this.camera, linearBackground);
    this.passes = raw ? addRawDisplay(this.camera) : addGradedDisplay(this.camera);
  }

  async whenReady(): Promise<void> {
    await this.scene.whenReadyAsync();
    while (!this.passes.every((pass) => pass.isReady())) await new Promise((resume) => setTimeout(resume, 5));
  }

  render(): void {
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }

  /** Keeps the camera's heading, and moves it until the particles fill the view. */
  frame(particles: readonly Pick<ParticleSnapshot, 'position' | 'size'>[]): void {
    if (particles.length === 0) return;
    const points = particles.map(({ position }) => Vector3.FromArray(position));
    const low = points.reduce((least, point) => least.minimizeInPlace(point), points[0].clone());
    const high = points.reduce((most, point) => most.maximizeInPlace(point), points[0].clone());
    const center = Vector3.Center(low, high);
    const reach = points.reduce((most, point, i) => {
      const [width, height] = particles[i].size;
      return Math.max(most, Vector3.Distance(point, center) + Math.hypot(width, height) / 2);
    }, 0.05);
    const narrowest = Math.atan(Math.tan(this.camera.fov / 2) * Math.min(1, this.engine.getAspectRatio(this.camera)));
    this.camera.target.copyFrom(center);
    this.camera.radius = Math.max(reach / Math.sin(narrowest), reach + this.camera.minZ);
    this.camera.maxZ = Math.max(this.camera.maxZ, 4 * this.camera.radius);
  }
}
