import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { screen } from '../../../modules/authoring/check/measurement';
import type { Extent } from '../../../modules/authoring/check/extent';
import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import { cropResolutions } from '../../../modules/babylon/shading/bind-draw';
import { defaultOrbit } from '../../../modules/protocol/view-settings';

/** One pixel in this many is counted along each axis. */
const coarseness = 6;
const [width, height] = [screen.width / coarseness, screen.height / coarseness];
export const countedPixels = width * height;

/** Draws an effect alone in a scene, and counts what that took. */
export class Meter {
  private readonly passes: ScenePasses;
  private readonly instruments: SceneInstrumentation;

  constructor(
    private readonly scene: Scene,
    private readonly instance: ToolInstance,
    { target, distance }: Extent,
  ) {
    scene.getEngine().setSize(width, height);
    const camera = new ArcRotateCamera('camera', ...defaultOrbit, distance, Vector3.FromArray(target), scene);
    Object.assign(camera, { fov: screen.fov, minZ: 0.1, maxZ: 100 * distance });
    this.passes = ScenePasses.of(scene);
    this.instruments = new SceneInstrumentation(scene);
    // A call counts the same with one particle as with a million.
    scene.onAfterActiveMeshesEvaluationObservable.add(() => {
      if (this.passes.countsOverdraw) return;
      for (const mesh of scene.meshes as Mesh[]) if (mesh.forcedInstanceCount > 1) mesh.forcedInstanceCount = 1;
    });
  }

  async drawCalls(hiddenSystems: Iterable<number>): Promise<number> {
    this.passes.countsOverdraw = false;
    this.instance.hiddenSystems = new Set(hiddenSystems);
    await this.render();
    return this.instruments.drawCallsCounter.current;
  }

  /** How often one system shades each pixel. Quads are cropped as they would be on the whole screen, or not at all. */
  async overdraw(system: number, isCropped: boolean): Promise<Float32Array> {
    this.passes.countsOverdraw = true;
    this.instance.hiddenSystems = new Set([...this.instance.systems.keys()].filter((other) => other !== system));
    cropResolutions.set(this.scene, isCropped ? coarseness : 0);
    await this.render();
    const texels = (await this.passes.extra!.overdraw!.readPixels()) as Float32Array;
    return new Float32Array(countedPixels).map((_, i) => texels[4 * i]);
  }

  private async render(): Promise<void> {
    const { scene } = this;
    await this.instance.whenReady();
    while (!scene.isReady(false) && !scene.isDisposed) await new Promise((resume) => setTimeout(resume, 5));
    scene.getEngine().beginFrame();
    scene.render();
    scene.getEngine().endFrame();
  }
}
