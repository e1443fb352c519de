import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { GamePass } from './game-shaders';
import { createTarget, type Format, type Size } from './targets';

/** Frames for which an unused target is kept, so that an effect which comes and goes allocates nothing. */
const framesKept = 300;

/** The targets of one camera, made when first asked for and drawn, in the order asked, only in frames that ask. */
export class CameraTargets {
  private readonly entries = new Map<string, { target: RenderTargetTexture; usedAt: number; isBlank: boolean }>();
  private size: Size = { width: 0, height: 0 };
  private frame = 0;

  /** It outlasts its target, so that the game's materials keep their shaders for it. */
  readonly depthPass: GamePass;

  constructor(private readonly camera: Camera) {
    this.depthPass = { id: camera.getEngine().createRenderPassId('kunai depth'), writesColor: false };
  }

  beginFrame(): void {
    const { camera } = this;
    const engine = camera.getEngine();
    const whole = camera.outputRenderTarget?.getSize() ?? {
      width: engine.getRenderWidth(true),
      height: engine.getRenderHeight(true),
    };
    const { width, height } = camera.viewport.toGlobal(whole.width, whole.height);
    const isResized = width !== this.size.width || height !== this.size.height;
    this.size = { width, height };
    this.frame++;
    this.unschedule();
    for (const [name, { usedAt }] of this.entries) if (isResized || this.frame - usedAt > framesKept) this.drop(name);
  }

  /** `isBlank` promises that there are no meshes, so a target that was last drawn blank needs no pass. */
  schedule(
    name: string,
    scale: number,
    format: Format,
    meshes: () => AbstractMesh[],
    isBlank = false,
  ): RenderTargetTexture {
    this.obtain(name, scale, format);
    const entry = this.entries.get(name)!;
    entry.target.getCustomRenderList = meshes;
    if (entry.usedAt !== this.frame && !(isBlank && entry.isBlank)) this.camera.customRenderTargets.push(entry.target);
    entry.isBlank = isBlank;
    entry.usedAt = this.frame;
    return entry.target;
  }

  obtain(name: string, scale: number, format: Format): RenderTargetTexture {
    if (!this.entries.has(name)) {
      const [width, height] = [this.size.width, this.size.height].map((side) => Math.max(1, Math.round(side * scale)));
      const target = createTarget(name, this.camera.getScene(), { width, height }, format);
      if (format === 'depthBuffer')
        target.onBeforeRenderObservable.add(() => (this.camera.getEngine().currentRenderPassId = this.depthPass.id));
      this.entries.set(name, { target, usedAt: this.frame - 1, isBlank: false });
    }
    return this.get(name)!;
  }

  get(name: string): RenderTargetTexture | undefined {
    return this.entries.get(name)?.target;
  }

  /** Whether one of them is being drawn. */
  get isDrawing(): boolean {
    const pass = this.camera.getEngine().currentRenderPassId;
    for (const { target } of this.entries.values()) if (target.renderPassId === pass) return true;
    return false;
  }

  dispose(): void {
    this.unschedule();
    for (const name of this.entries.keys()) this.drop(name);
    this.camera.getEngine().releaseRenderPassId(this.depthPass.id);
  }

  private unschedule(): void {
    const list = this.camera.customRenderTargets;
    for (const { target } of this.entries.values()) if (list.includes(target)) list.splice(list.indexOf(target), 1);
  }

  private drop(name: string): void {
    this.entries.get(name)!.target.dispose();
    this.entries.delete(name);
  }
}
