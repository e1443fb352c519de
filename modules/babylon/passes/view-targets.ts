import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { TargetCache } from '../../runtime/passes/target-cache';
import { createTarget, type Format } from './targets';

export class ViewTargets extends TargetCache<RenderTargetTexture, Format> {
  constructor(private readonly scene: Scene) {
    super(
      (name, size, format) => createTarget(name, scene, size, format),
      () => scene.getFrameId(),
    );
  }

  /** Makes it what the engine draws into, all over. */
  bind(target: RenderTargetTexture): void {
    this.scene.getEngine().bindFramebuffer(target.renderTarget!, 0, undefined, undefined, true);
  }
}
