import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import { deviceOf } from '../internals';
import {
  gpuTextureOf,
  type LeftWebGpuPass as Pass,
  leaveWebGpuPass,
  makeCanvasDepthReadable,
  textureUsage,
} from '../target-internals';
import { type Copier, depthCopy, pictureCopy } from './copier';
import { floatDepth, light } from './targets';
import type { ViewTargets } from './view-targets';

const fragmentStage = 2;

/** The instance's index says where the viewport begins and which way its rows run, so that a copy needs no buffer. */
const sourceOf = (isDepth: boolean, multisampled: boolean): string => `
@group(0) @binding(0) var source: ${multisampled ? 'texture_multisampled_2d' : 'texture_2d'}<f32>;
struct Corner { @builtin(position) pixel: vec4f, @location(0) start: vec3f }
@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) start: u32) -> Corner {
  let way = 1 - 2 * f32(start >> 30);
  return Corner(vec4f(vec2f(vec2u(i & 1, i >> 1)) * 4 - 1, 0, 1), vec3f(vec2f(vec2u(start, start >> 15) & vec2u(32767)), way));
}
@fragment fn copy(at: Corner) -> ${isDepth ? '@builtin(frag_depth) f32' : '@location(0) vec4f'} {
  return textureLoad(source, vec2i(at.start.xy + at.pixel.xy * vec2f(1, at.start.z)), 0)${isDepth ? '.x' : ''};
}`;

interface Copy {
  readonly layout: GPUBindGroupLayout;
  pipeline?: GPURenderPipeline;
}

function startCopy(device: GPUDevice, isDepth: boolean, multisampled: boolean): Copy {
  const module = device.createShaderModule({ code: sourceOf(isDepth, multisampled) });
  const texture = { sampleType: 'unfilterable-float', multisampled } as const;
  const layout = device.createBindGroupLayout({ entries: [{ binding: 0, visibility: fragmentStage, texture }] });
  const copy: Copy = { layout };
  void device
    .createRenderPipelineAsync({
      label: 'kunai copy',
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module },
      fragment: { module, targets: isDepth ? [] : [{ format: 'rgba16float' }] },
      depthStencil: isDepth ? { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' } : undefined,
    })
    .then((pipeline) => (copy.pipeline = pipeline));
  return copy;
}

/** For the picture and for depth: from one sample, and from several. */
const copiesOf = memoized((device: GPUDevice) =>
  [false, true].map((isDepth) => [false, true].map((multisampled) => startCopy(device, isDepth, multisampled))),
);

/** Copies with a small pass of its own, since Babylon's shaders cannot read a multisampled texture. */
export class WebGpuCopier implements Copier<Pass> {
  private readonly engine: WebGPUEngine;
  /** By the view of the attachment that they read. */
  private readonly bindGroups = new WeakMap<object, GPUBindGroup>();
  /** No shader can read the canvas itself. */
  private canvasCopy?: GPUTexture;
  private isCompiled?: GPUDevice;

  constructor(scene: Scene) {
    const engine = (this.engine = scene.getEngine() as WebGPUEngine);
    // Each comes before the depth is cleared. A frame graph has only the first, and a game may resize after that.
    for (const moment of [scene.onBeforeAnimationsObservable, scene.onAfterRenderTargetsRenderObservable])
      moment.add(() => makeCanvasDepthReadable(engine));
    scene.onDisposeObservable.addOnce(() => this.canvasCopy?.destroy());
    copiesOf(deviceOf(engine)!);
  }

  get ready(): boolean {
    const device = deviceOf(this.engine)!;
    if (this.isCompiled !== device && copiesOf(device).every((copies) => copies.every(({ pipeline }) => pipeline))) {
      this.isCompiled = device;
      this.canvasCopy = undefined;
    }
    return this.isCompiled === device;
  }

  leavePass(): Pass {
    return leaveWebGpuPass(this.engine);
  }

  copyDepth(from: Pass, targets: ViewTargets): boolean {
    const { depth, depthLayer: baseArrayLayer, descriptor } = from;
    if (!depth || !(depth.usage & textureUsage.sampled)) return false;
    const view = gpuTextureOf(targets.obtain(depthCopy, floatDepth).depthStencilTexture!).createView();
    this.run(
      from,
      copiesOf(deviceOf(this.engine)!)[1][Number(depth.sampleCount > 1)],
      descriptor.depthStencilAttachment!.view,
      () => depth.createView({ aspect: 'depth-only', dimension: '2d', baseArrayLayer, mipLevelCount: 1 }),
      {
        colorAttachments: [],
        depthStencilAttachment: { view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'store' },
      },
    );
    return true;
  }

  copyPicture(from: Pass, targets: ViewTargets): boolean {
    const [color] = from.descriptor.colorAttachments;
    if (!color) return false;
    const canvas = from.canvas && this.copyCanvas(from.canvas, from.encoder());
    const source = (color.resolveTarget ?? color.view) as GPUTextureView;
    const view = gpuTextureOf(targets.obtain(pictureCopy, light).getInternalTexture()!).createView();
    this.run(
      from,
      copiesOf(deviceOf(this.engine)!)[0][Number(!canvas && !color.resolveTarget && from.target!.samples > 1)],
      canvas ?? source,
      () => canvas?.createView() ?? source,
      { colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] },
    );
    return true;
  }

  private copyCanvas(canvas: GPUTexture, encoder: GPUCommandEncoder): GPUTexture {
    const { width, height, format } = canvas;
    const old = this.canvasCopy;
    if (old?.width !== width || old.height !== height) {
      // The frame in hand may still use it.
      this.engine.onEndFrameObservable.addOnce(() => old?.destroy());
      const descriptor = { size: [width, height], format, usage: textureUsage.sampled | textureUsage.copyTarget };
      this.canvasCopy = deviceOf(this.engine)!.createTexture(descriptor);
    }
    encoder.copyTextureToTexture({ texture: canvas }, { texture: this.canvasCopy! }, [width, height]);
    return this.canvasCopy!;
  }

  private run(from: Pass, copy: Copy, key: object, source: () => GPUTextureView, into: GPURenderPassDescriptor): void {
    const { x, y, height, canvas, isUpright } = from;
    if (!this.bindGroups.has(key)) {
      const entries = [{ binding: 0, resource: source() }];
      this.bindGroups.set(key, deviceOf(this.engine)!.createBindGroup({ layout: copy.layout, entries }));
    }
    const firstRow = canvas ? canvas.height - y : isUpright ? y + height : y;
    const pass = from.encoder().beginRenderPass(into);
    pass.setPipeline(copy.pipeline!);
    pass.setBindGroup(0, this.bindGroups.get(key)!);
    pass.draw(3, 1, 0, x + (firstRow << 15) + (Number(isUpright) << 30));
    pass.end();
  }
}
