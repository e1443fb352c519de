import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Backend, loadEffect } from 'kunai-vfx';
import { workload } from '../workload';

/** What a browser's page and a Node process each supply. */
export interface Platform {
  engine: AbstractEngine;
  /** Of the built library, released or present. */
  loadEffect: typeof loadEffect;
  /** Lets the event loop turn, as it does between a game's frames. */
  nextTask(): Promise<unknown>;
  /** Settles when the GPU has done all that it was given. */
  whenDrawn(): Promise<unknown>;
  /** The last frame, as a PNG in base 64. */
  picture(): Promise<string> | string;
}

/** A load in steady state. */
export interface Load {
  /** One frame of the game, with its own moving and spawning. */
  frame(): void;
  alive(): number;
}

/** A scene whose every frame is one fixed step, with a camera that sees a square of 40 m. */
export class Stage {
  readonly scene: Scene;
  readonly camera: FreeCamera;

  constructor(readonly platform: Platform) {
    platform.engine.getDeltaTime = () => 1000 * workload.step;
    this.scene = new Scene(platform.engine);
    this.scene.clearColor.set(0, 0, 0, 1);
    this.camera = new FreeCamera('camera', new Vector3(0, 25, -45), this.scene);
    this.camera.setTarget(Vector3.Zero());
  }

  async load(url: string, backend?: Backend) {
    const prefab = await this.platform.loadEffect(url, this.scene, { backend });
    if (prefab.warnings.length > 0) throw new Error(`${url}: ${prefab.warnings[0].message}`);
    return prefab;
  }

  render() {
    const { engine } = this.platform;
    engine.beginFrame();
    this.scene.render();
    engine.endFrame();
  }

  /** Gives the milliseconds of each frame, with `work` at its start. The GPU is idle before each. */
  async timeEach(frames: number, work: (frame: number) => void = () => {}) {
    const times = [];
    for (let frame = 0; frame < frames; frame++) {
      await this.platform.whenDrawn();
      await this.platform.nextTask();
      const start = performance.now();
      work(frame);
      this.render();
      times.push(performance.now() - start);
    }
    return times;
  }
}
