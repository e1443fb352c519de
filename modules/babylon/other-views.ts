import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** Whether a mirror, a probe or a target with its own camera may show particles that the active camera does not see. */
export function hasOtherViews({ textures, meshes, activeCamera }: Scene): boolean {
  for (let i = 0; i < textures.length; i++) {
    const target = textures[i] as RenderTargetTexture;
    if (!target.isRenderTarget) continue;
    const looksElsewhere =
      target.isCube || 'mirrorPlane' in target || (target.activeCamera ?? activeCamera) !== activeCamera;
    const { renderList, renderListPredicate, getCustomRenderList } = target;
    const takesAnyMesh = renderList === null || renderList === meshes || !!(renderListPredicate ?? getCustomRenderList);
    if (looksElsewhere && takesAnyMesh) return true;
  }
  return false;
}
