/**
 * As `internals.ts`, for the passes that load on demand: what the engine is drawing into, and how to leave it for a while.
 * The pictures of `modes.test.ts` depend on each of these.
 */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { WebGPUHardwareTexture } from '@babylonjs/core/Engines/WebGPU/webgpuHardwareTexture.js';
import type { WebGPURenderTargetWrapper } from '@babylonjs/core/Engines/WebGPU/webgpuRenderTargetWrapper.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';

export const textureUsage = { copyTarget: 2, sampled: 4 };

/** A pass that has been left. Its viewport is in pixels, from the bottom left. */
export interface LeftPass {
  /** None for the canvas. */
  readonly target: RenderTargetWrapper | null;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Binds it again as it was, with its layer, face and attachments. */
  resume(): void;
}

export interface LeftWebGlPass extends LeftPass {
  readonly gl: WebGL2RenderingContext;
  readonly framebuffer: WebGLFramebuffer | null;
}

export interface LeftWebGpuPass extends LeftPass {
  readonly encoder: () => GPUCommandEncoder;
  readonly descriptor: GPURenderPassDescriptor;
  /** With as many samples as the pass has. */
  readonly depth: GPUTexture | undefined;
  readonly depthLayer: number;
  /** The canvas, if that is the target. */
  readonly canvas: GPUTexture | undefined;
  /** Its first row is the top one. Babylon draws upside down into a texture. */
  readonly isUpright: boolean;
}

/** Unlike binding another target, it resolves nothing and makes no mipmaps. */
export function leaveWebGlPass(engine: ThinEngine): LeftWebGlPass {
  const { _gl: gl, _currentRenderTarget: target, _currentFramebuffer: framebuffer } = engine;
  // A lost context has none.
  const [x, y, width, height] = (gl.getParameter(gl.VIEWPORT) as Int32Array | null) ?? [0, 0, 1, 1];
  const hasScissor = gl.isEnabled(gl.SCISSOR_TEST);
  gl.disable(gl.SCISSOR_TEST);
  engine._currentRenderTarget = null;
  function resume(): void {
    engine._currentRenderTarget = target;
    engine._bindUnboundFramebuffer(framebuffer);
    engine._viewport(x, y, width, height);
    if (hasScissor) gl.enable(gl.SCISSOR_TEST);
  }
  return { gl, target, framebuffer, x, y, width, height, resume };
}

export function boundFramebufferOf(engine: ThinEngine): WebGLFramebuffer | null {
  return engine._currentFramebuffer;
}

/** Ends the pass in hand, having begun one if there was none. */
export function endPass(engine: WebGPUEngine): void {
  engine._getCurrentRenderPass();
  engine._endCurrentRenderPass();
}

export function leaveWebGpuPass(engine: WebGPUEngine): LeftWebGpuPass {
  endPass(engine);
  const { _currentRenderTarget: target, _mrtAttachments: attachments } = engine;
  const wrapper = engine._getCurrentRenderPassWrapper();
  const saved = { ...wrapper, colorAttachmentGPUTextures: [...wrapper.colorAttachmentGPUTextures] };
  const { x, y, z: width, w: height } = engine['_viewportCached'];
  const scissor = { ...engine['_scissorCached'] };
  const ofTarget = target?.depthStencilTexture?._hardwareTexture as WebGPUHardwareTexture | undefined;
  const samples = engine.currentSampleCount;
  const depth = samples > 1 ? ofTarget?.getMSAATexture(samples) : ofTarget?.underlyingResource;
  engine.disableScissor();
  engine._currentRenderTarget = null;
  engine._cacheRenderPipeline.setMRT([]);
  engine._cacheRenderPipeline.setMRTAttachments((engine._mrtAttachments = []));
  return {
    target,
    x: Math.floor(x),
    y: Math.floor(y),
    width: Math.floor(width),
    height: Math.floor(height),
    encoder: () => (engine._endCurrentRenderPass(), engine._renderEncoder),
    descriptor: wrapper.renderPassDescriptor!,
    depth: target ? (depth ?? undefined) : engine['_depthTexture'],
    depthLayer: (target && samples === 1 && wrapper.depthAttachmentViewDescriptor?.baseArrayLayer) || 0,
    canvas: target ? undefined : wrapper.colorAttachmentGPUTextures[0]!.underlyingResource!,
    isUpright: !target || (target as WebGPURenderTargetWrapper)._disableEngineYFlip,
    resume() {
      engine._endCurrentRenderPass();
      Object.assign(engine, { _currentRenderTarget: target, _mrtAttachments: attachments });
      Object.assign(engine['_scissorCached'], scissor);
      engine._setColorFormat(Object.assign(wrapper, saved));
      engine._setDepthTextureFormat(wrapper);
      engine._viewport(x, y, width, height);
    },
  };
}

export function gpuTextureOf(texture: InternalTexture): GPUTexture {
  return texture._hardwareTexture!.underlyingResource;
}

/** Babylon makes the canvas's depth buffer, at each size, so that no shader can read it. The new one has to be cleared. */
export function makeCanvasDepthReadable(engine: WebGPUEngine): void {
  const old: GPUTexture = engine['_depthTexture'];
  if (old.usage & textureUsage.sampled) return;
  const { label, width, height, format, sampleCount } = old;
  const descriptor = { label, size: [width, height], format, sampleCount, usage: old.usage | textureUsage.sampled };
  engine['_depthTexture'] = engine._device.createTexture(descriptor);
  engine['_mainRenderPassWrapper'].renderPassDescriptor.depthStencilAttachment.view =
    engine['_depthTexture'].createView();
  engine._textureHelper.releaseTexture(old);
}

/** A prepass would bind its attachments for each mesh that `work` draws. */
export function withoutPrePass({ prePassRenderer }: Scene, work: () => void): void {
  if (!prePassRenderer?.enabled) return work();
  prePassRenderer['_enabled'] = false;
  try {
    work();
  } finally {
    prePassRenderer['_enabled'] = true;
  }
}

export function isReplaying(engine: WebGPUEngine): boolean {
  return engine['_snapshotRendering'].play;
}

/** What `work` draws is neither recorded nor replayed. No pass may be open. */
export function outsideSnapshot(engine: AbstractEngine, work: () => void): void {
  const webGpu = engine as WebGPUEngine;
  const snapshot = webGpu['_snapshotRendering'];
  const saved = { _enabled: snapshot.enabled, _record: snapshot.record, _play: snapshot.play };
  Object.assign(snapshot, { _enabled: false, _record: false, _play: false });
  try {
    work();
  } finally {
    webGpu._endCurrentRenderPass();
    Object.assign(snapshot, saved);
  }
}
