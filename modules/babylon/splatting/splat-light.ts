import { StorageBuffer } from '@babylonjs/core/Buffers/storageBuffer.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createScreenQuad } from '../passes/screen-quad';
import { splattedLight } from '../../../shaders/passes/splats';
import { deviceOf } from '../internals';

const bytesPerPixel = 12;

const ofScene = new WeakMap<Scene, SplatLight>();

/** The light that one draw splats, and the pass that adds it to the picture. A scene's systems take turns with it. */
export class SplatLight {
  buffer: StorageBuffer;
  readonly quad: Mesh;
  private size = [1, 1];
  private users = 0;

  private constructor(private readonly scene: Scene) {
    this.quad = createScreenQuad('kunai splats', scene, {
      formula: splattedLight,
      blends: true,
      bind: (effect) => effect.setFloat4('splatView', this.size[0], this.size[1], 0, 0),
    });
    this.buffer = this.createBuffer(bytesPerPixel);
  }

  /** Call `release` once for each of these. */
  static borrow(scene: Scene): SplatLight {
    const light = ofScene.get(scene) ?? new SplatLight(scene);
    ofScene.set(scene, light);
    light.users++;
    return light;
  }

  get ready(): boolean {
    return this.quad.isReady(true);
  }

  /** Makes it dark, at this size. Says whether the device's buffers are large enough. */
  begin(width: number, height: number): boolean {
    const bytes = width * height * bytesPerPixel;
    if (bytes > deviceOf(this.scene.getEngine())!.limits.maxStorageBufferBindingSize) return false;
    if (bytes > this.buffer.getBuffer().capacity) {
      this.buffer.dispose();
      this.buffer = this.createBuffer(bytes);
    }
    this.size = [width, height];
    this.buffer.clear(0, bytes);
    return true;
  }

  addToPicture(): void {
    this.quad.render(this.quad.subMeshes[0], true);
  }

  release(): void {
    if (--this.users > 0) return;
    this.quad.dispose();
    this.buffer.dispose();
    ofScene.delete(this.scene);
  }

  private createBuffer(bytes: number): StorageBuffer {
    const buffer = new StorageBuffer(this.scene.getEngine() as WebGPUEngine, bytes);
    (this.quad.material as ShaderMaterial).setStorageBuffer('light', buffer);
    return buffer;
  }
}
