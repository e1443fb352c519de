import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Observer } from '@babylonjs/core/Misc/observable.js';
import { emitCompute } from '../../../shaders/language/shader/compute';
import { header } from '../../../shaders/language/wgsl/header';
import { writeSplats } from '../../../shaders/passes/splats';
import { memoized } from '../../base/memoized';
import { CpuStream } from '../../simulation/cpu/cpu-stream';
import { noLimit, type Stream } from '../../simulation/executor';
import { GpuExecutor } from '../../simulation/gpu/gpu-executor';
import type { GpuStream } from '../../simulation/gpu/gpu-stream';
import type { ParticleMaterial } from '../particle-material';
import { PassMesh } from '../passes/pass-mesh';
import { ScenePasses } from '../passes/scene-passes';
import { bindDraw } from '../shading/bind-draw';
import { SplatLight } from './splat-light';
import { writeProcessing } from './splat-processing';
import { SplatShader } from './splat-shader';
import { deviceOf } from '../internals';
import { wrapBuffer } from '../late-internals';
import { drawTargetOf } from '../late-internals';

/** In pixels. Above it, one thread takes longer over a particle than the rasteriser does. */
const longestSide = 4;

const wrapped = memoized(wrapBuffer);

/** Each time that a mesh is drawn, splats its tiny particles, and leaves the others in `quads` for the mesh to draw. */
export class Splatter {
  readonly quads: GpuStream;
  private readonly engine: WebGPUEngine;
  private readonly executor: GpuExecutor;
  /** The records themselves, or a copy of those on the CPU. */
  private readonly onGpu: GpuStream;
  private readonly light: SplatLight;
  private readonly observers: Observer<Mesh>[];
  private variant?: { readonly key: string; readonly shader: SplatShader };
  private canMoveStreams = false;
  private isActive = false;
  private hasLight = false;

  constructor(
    private readonly mesh: Mesh,
    private readonly records: Stream,
  ) {
    this.engine = mesh.getEngine() as WebGPUEngine;
    this.executor = GpuExecutor.on(deviceOf(this.engine)!);
    this.quads = this.executor.createStream('records', records.width);
    this.onGpu =
      records instanceof CpuStream ? this.executor.createStream('records', records.width) : (records as GpuStream);
    // The least that an executor can be asked for: it moves streams with that, also where no system runs on the GPU.
    void this.executor.compile([{ kernel: 'sort', mostItems: 0 }]).then(() => (this.canMoveStreams = true));
    this.light = SplatLight.borrow(mesh.getScene());
    ScenePasses.of(mesh.getScene()).extra!.startCopying();
    this.observers = [
      mesh.onBeforeDrawObservable.add(() => this.isActive && !PassMesh.isRehearsing && this.splat()),
      mesh.onAfterRenderObservable.add(() => this.hasLight && this.light.addToPicture()),
    ];
  }

  /** Whether the shaders for the material as it now is are compiled. Asking starts that. */
  get ready(): boolean {
    return [this.currentShader().ready, this.light.ready, this.canMoveStreams].every(Boolean);
  }

  get screenQuad(): Mesh {
    return this.light.quad;
  }

  /** Call it in each frame. Unless it says yes, `quads` is not filled. */
  update(isWanted: boolean): boolean {
    const { records, quads, executor } = this;
    const capacity = executor.capacity(records.width);
    this.hasLight = false;
    this.isActive = isWanted && records.bound <= capacity && this.ready;
    if (!this.isActive) return false;
    if (records instanceof CpuStream) this.onGpu.write(records.view());
    quads.clear();
    quads.admitAlone(records.bound, noLimit, Math.min(this.onGpu.capacity, capacity));
    executor.submit();
    return true;
  }

  dispose(): void {
    for (const observer of this.observers) observer.remove();
    this.variant?.shader.dispose();
    this.light.release();
    // The frame in hand may still use them.
    const streams = this.onGpu === this.records ? [this.quads] : [this.quads, this.onGpu];
    this.engine.onEndFrameObservable.addOnce(() => streams.forEach((stream) => stream.dispose()));
  }

  private get material(): ParticleMaterial {
    return this.mesh.material as ParticleMaterial;
  }

  private currentShader(): SplatShader {
    const { material, records, engine } = this;
    const { pass } = material;
    const { shader } = material.source.draw;
    const key = shader.key + pass.key;
    if (this.variant?.key === key) return this.variant.shader;
    this.variant?.shader.dispose();
    let processing = '';
    const source = emitCompute((writer) => {
      writeSplats(writer, shader.formula(pass), records.width);
      if (pass.processesImage) processing = writeProcessing(writer);
    });
    const splats = new SplatShader({ ...source, code: source.code + processing }, pass.defines, engine);
    return (this.variant = { key, shader: splats }).shader;
  }

  private splat(): void {
    const { mesh, engine, quads, light } = this;
    const scene = mesh.getScene();
    const { shader } = this.variant!;
    const { width, height, isTexture } = drawTargetOf(engine);
    this.hasLight = light.begin(Math.floor(width), Math.floor(height));
    // Babylon draws upside down into a texture.
    const way = engine.currentSampleCount === 1 ? 0 : isTexture ? 1 : -1;
    shader.setFloat4('splatView', Math.floor(width), Math.floor(height), this.hasLight ? longestSide : -1, way);
    shader.setMatrices('view', scene.getViewMatrix().asArray());
    shader.setMatrices('projection', scene.getProjectionMatrix().asArray());
    bindDraw(shader, shader.names, this.material.source);
    if (this.material.pass.processesImage) scene.imageProcessingConfiguration.bind(shader as unknown as Effect);

    engine.clearStorageBuffer(wrapped(quads.buffer), header.count * 4, 4);
    const buffers = { records: wrapped(this.onGpu.buffer), quads: wrapped(quads.buffer), light: light.buffer };
    shader.dispatch(this.records.bound, ScenePasses.of(scene).extra!.depthBuffer!, buffers);
  }
}
