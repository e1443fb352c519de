import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  NearestFilter,
  RedFormat,
  type RenderTarget,
  type RenderTargetOptions,
  type TextureDataType,
  UnsignedInt248Type,
  UnsignedIntType,
  UnsignedShortType,
  WebGLRenderTarget,
} from 'three';
import { memoized } from '../../base/memoized';
import type { Size } from '../../runtime/passes/target-cache';

/** With `depth`, only a depth buffer of that type is wanted. */
export type Format = RenderTargetOptions & { readonly depth?: TextureDataType };

export const metres: Format = {
  type: FloatType,
  format: RedFormat,
  minFilter: NearestFilter,
  magFilter: NearestFilter,
};
export const light: Format = { type: HalfFloatType };
const bytes: Format = {};

const depthOf = (depth: TextureDataType, stencilBuffer = false): Format => ({
  format: RedFormat,
  depth,
  stencilBuffer,
});
const [stencilled, plain, float] = [depthOf(UnsignedInt248Type, true), depthOf(UnsignedIntType), depthOf(FloatType)];
const depths = [stencilled, plain, float, depthOf(FloatType, true), depthOf(UnsignedShortType)];

/** The likeliest first. A browser gives a canvas a stencil whether it was asked to or not. */
export function depthFormatsOf(target: RenderTarget | null): Format[] {
  if (!target) return depths;
  const likeliest = target.stencilBuffer ? stencilled : target.depthTexture?.type === FloatType ? float : plain;
  return target.depthBuffer ? [likeliest, ...depths] : [];
}

const formatLike = memoized(
  ({ texture: { type, format, internalFormat, colorSpace } }: RenderTarget) =>
    ({ type, format, internalFormat, colorSpace }) as Format,
);

export const pictureFormatsOf = (target: RenderTarget | null): Format[] =>
  target ? [formatLike(target), bytes] : [bytes];

export function createTarget(name: string, { width, height }: Size, { depth, ...color }: Format): WebGLRenderTarget {
  const target = new WebGLRenderTarget(width, height, { ...color, depthBuffer: !!depth });
  target.texture.name = `kunai ${name}`;
  if (!depth) return target;
  target.depthTexture = new DepthTexture(width, height, depth);
  target.depthTexture.format = color.stencilBuffer ? DepthStencilFormat : DepthFormat;
  return target;
}
