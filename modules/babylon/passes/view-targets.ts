import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createTarget, type Format, type Size } from './targets';

/** Frames for which an unused target is kept, so that an effect which comes and goes allocates nothing. */
const framesKept = 300;

/** The targets of one view, made when first asked for. */
export class ViewTargets {
  /** That of the view, in pixels. */
  size: Size = { width: 1, height: 1 };
  private readonly entries = new Map<string, { target: RenderTargetTexture; format: Format; usedAt: number }>();

  constructor(private readonly scene: Scene) {}

  /** What it held is lost if its size or its format has changed. */
  obtain(name: string, format: Format, scale = 1, size = this.size): RenderTargetTexture {
    const width = Math.max(1, Math.round(size.width * scale));
    const height = Math.max(1, Math.round(size.height * scale));
    let entry = this.entries.get(name);
    const known = entry?.target.getSize();
    if (entry?.format !== format || known!.width !== width || known!.height !== height) {
      entry?.target.dispose();
      entry = { target: createTarget(name, this.scene, { width, height }, format), format, usedAt: 0 };
      this.entries.set(name, entry);
    }
    entry.usedAt = this.scene.getFrameId();
    return entry.target;
  }

  /** Makes it what the engine draws into, all over. */
  bind(target: RenderTargetTexture): void {
    this.scene.getEngine().bindFramebuffer(target.renderTarget!, 0, undefined, undefined, true);
  }

  get(name: string): RenderTargetTexture | undefined {
    return this.entries.get(name)?.target;
  }

  /** Frees those that have not been used for a while, and says whether any are left. */
  trim(frames = framesKept): boolean {
    for (const [name, { target, usedAt }] of this.entries) {
      if (this.scene.getFrameId() - usedAt < frames) continue;
      target.dispose();
      this.entries.delete(name);
    }
    return this.entries.size > 0;
  }
}
