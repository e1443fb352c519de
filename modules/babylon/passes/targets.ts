import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Size } from '../../runtime/passes/target-cache';

export interface Format {
  readonly type?: number;
  readonly format?: number;
  readonly useSRGBBuffer?: boolean;
  readonly samplingMode: number;
  /** That of its depth buffer, where only that is wanted. */
  readonly depth?: number;
}

export const metres: Format = {
  type: Constants.TEXTURETYPE_FLOAT,
  format: Constants.TEXTUREFORMAT_R,
  samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
};

export const light: Format = {
  type: Constants.TEXTURETYPE_HALF_FLOAT,
  samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
};

export function depthFormat(depth: number): Format {
  return { format: Constants.TEXTUREFORMAT_R, samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE, depth };
}

export const floatDepth = depthFormat(Constants.TEXTUREFORMAT_DEPTH32_FLOAT);

const stencilled: number[] = [Constants.TEXTUREFORMAT_DEPTH24_STENCIL8, Constants.TEXTUREFORMAT_DEPTH32FLOAT_STENCIL8];

/** Stands in for the depth of a scene with nothing in it. */
export function createFarDepth(scene: Scene): RawTexture {
  const { samplingMode, type } = metres;
  const texture = RawTexture.CreateRTexture(Float32Array.of(1e9), 1, 1, scene, false, false, samplingMode, type);
  texture.name = 'kunai far depth';
  return texture;
}

export function createTarget(name: string, scene: Scene, size: Size, { depth, ...color }: Format): RenderTargetTexture {
  const target = new RenderTargetTexture(`kunai ${name}`, size, scene, { ...color, generateDepthBuffer: false });
  if (depth) target.createDepthStencilTexture(0, false, stencilled.includes(depth), 1, depth);
  target.noPrePassRenderer = true;
  target.renderParticles = false;
  target.wrapU = target.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
  return target;
}
