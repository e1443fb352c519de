import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import type { Scene } from '@babylonjs/core/scene.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

const formats = {
  /** Only its depth buffer is wanted. */
  depthBuffer: {
    type: Constants.TEXTURETYPE_UNSIGNED_BYTE,
    format: Constants.TEXTUREFORMAT_R,
    samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
  },
  metres: {
    type: Constants.TEXTURETYPE_FLOAT,
    format: Constants.TEXTUREFORMAT_R,
    samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
  },
  light: { type: Constants.TEXTURETYPE_HALF_FLOAT, samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE },
};

export type Format = keyof typeof formats;

/** Stands in for the depth of a scene with nothing in it. */
export function createFarDepth(scene: Scene): RawTexture {
  const { samplingMode, type } = formats.metres;
  const texture = RawTexture.CreateRTexture(Float32Array.of(1e9), 1, 1, scene, false, false, samplingMode, type);
  texture.name = 'kunai far depth';
  return texture;
}

/** It covers the camera's viewport, and starts at zero. */
export function createTarget(name: string, scene: Scene, size: Size, format: Format): RenderTargetTexture {
  const target = new RenderTargetTexture(`kunai ${name}`, size, scene, {
    ...formats[format],
    generateDepthBuffer: false,
    doNotChangeAspectRatio: true,
  });
  if (format === 'depthBuffer') {
    target.createDepthStencilTexture(0, false, false, 1, Constants.TEXTUREFORMAT_DEPTH32_FLOAT);
    const engine = scene.getEngine();
    target.onBeforeRenderObservable.add(() => engine.setColorWrite(false));
    target.onAfterRenderObservable.add(() => engine.setColorWrite(true));
  }
  target.clearColor = new Color4(0, 0, 0, 0);
  target.ignoreCameraViewport = target.noPrePassRenderer = true;
  target.renderParticles = target.renderSprites = false;
  target.wrapU = target.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
  // Later rendering groups would clear the depth of earlier ones.
  for (const group of [1, 2, 3]) target.setRenderingAutoClearDepthStencil(group, false);
  return target;
}
