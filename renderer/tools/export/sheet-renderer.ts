import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { deviceOf } from '../../../modules/babylon/internals';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import type { Rgb } from '../../../modules/fields/values';
import { editorWorld } from '../../../modules/authoring/editor-world';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { settleBackends } from '../../../modules/compiler/forecast/backends';
import { isRealGpu } from '../../../modules/compiler/forecast/backend-choice';
import type { Effect } from '../../../modules/format/effect';
import { addLighting } from '../../viewport/stage/lighting';

export interface Film {
  readonly width: number;
  readonly height: number;
  /** Along each side of a pixel. */
  readonly samples: number;
}

/** One moment of the effect. It can be exposed only until the next is asked for. */
export interface Shot {
  /** Nothing will change after it. */
  readonly isLast: boolean;
  /** Linear RGB from the top row. `hidden` are systems, by depth-first index. */
  expose(background: Rgb, hidden?: readonly number[]): Promise<Float32Array>;
}

/** A half float ends at 65,504, and a sum past that is infinite. */
const brightest = 6e4;

/** From RGBA samples that start at the bottom row to RGB pixels that start at the top. */
function average(rgba: Float32Array, { width, height, samples }: Film): Float32Array {
  const rgb = new Float32Array(3 * width * height);
  const weight = 1 / samples ** 2;
  for (let y = 0, from = 0; y < height * samples; y++) {
    const row = (height - 1 - Math.floor(y / samples)) * width;
    for (let x = 0; x < width * samples; x++, from += 4) {
      const to = 3 * (row + Math.floor(x / samples));
      for (let c = 0; c < 3; c++) rgb[to + c] += weight * Math.min(rgba[from + c], brightest);
    }
  }
  return rgb;
}

/** The stage's lights and nothing else of it, with the picture read back as linear HDR light. */
export class SheetRenderer {
  readonly scene: Scene;
  readonly camera: ArcRotateCamera;
  readonly textures: TextureLibrary;
  readonly assets: SceneAssets;

  constructor(
    private readonly engine: AbstractEngine,
    readBytes: ReadBytes,
    private readonly signal?: AbortSignal,
  ) {
    this.scene = new Scene(engine);
    this.scene.imageProcessingConfiguration.applyByPostProcess = true;
    this.camera = new ArcRotateCamera('camera', 0, 1, 1, Vector3.Zero(), this.scene);
    this.camera.lowerBetaLimit = this.camera.upperBetaLimit = null;
    addLighting(this.scene);
    this.textures = new TextureLibrary(this.scene, readBytes);
    this.assets = new SceneAssets(this.scene, readBytes);
  }

  /** Plays the effect once through the times, which must rise. */
  async *shoot(effect: Effect, times: readonly number[], film: Film): AsyncGenerator<Shot> {
    const { scene, camera, textures, assets } = this;
    const size = { width: film.width * film.samples, height: film.height * film.samples };
    this.engine.setSize(size.width, size.height);
    const target = new RenderTargetTexture('sheet', size, scene, { type: Constants.TEXTURETYPE_HALF_FLOAT });
    camera.outputRenderTarget = target;
    const settled = settleBackends(effect, isRealGpu(deviceOf(this.engine)));
    const instance = new ToolInstance(settled, scene, { textures, assets, world: editorWorld, manualClock: true });
    try {
      await instance.whenReady();
      instance.seek(0);
      // A clock that is fed time draws the moment one step back.
      let fed = -effect.step;
      for (const time of times) {
        this.signal?.throwIfAborted();
        instance.advance(time - fed);
        fed = time;
        yield {
          isLast: !instance.playing,
          expose: (background, hidden = []) => this.expose(instance, hidden, background, film),
        };
      }
    } finally {
      instance.dispose();
      target.dispose();
    }
  }

  private async expose(
    instance: ToolInstance,
    hidden: readonly number[],
    background: Rgb,
    film: Film,
  ): Promise<Float32Array> {
    const { engine, scene } = this;
    instance.hiddenSystems = new Set(hidden);
    scene.clearColor.set(...background, 1);
    await instance.whenReady();
    while (!scene.isReady(false)) await new Promise((resume) => setTimeout(resume, 5));
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    return average((await this.camera.outputRenderTarget!.readPixels()) as Float32Array, film);
  }
}
