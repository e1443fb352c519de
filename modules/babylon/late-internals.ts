/** As `internals.ts`, for code that is loaded on demand. */
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { ComputeShader } from '@babylonjs/core/Compute/computeShader.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { WebGPUComputePipelineContext } from '@babylonjs/core/Engines/WebGPU/webgpuComputePipelineContext.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import type { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import type { IDecodedData } from '@babylonjs/core/Materials/Textures/ktx2decoderTypes.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { WebGPUDataBuffer } from '@babylonjs/core/Meshes/WebGPU/webgpuDataBuffer.js';
import type { KhronosTextureContainer2 } from '@babylonjs/core/Misc/khronosTextureContainer2.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import type { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import type { RenderingGroup } from '@babylonjs/core/Rendering/renderingGroup.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { FBXFileLoader } from '@babylonjs/loaders/FBX/fbxFileLoader.pure.js';
import { deviceOf } from './internals';

export function wrapBuffer(buffer: GPUBuffer): DataBuffer {
  return new WebGPUDataBuffer(buffer, buffer.size);
}

type CreateFbxMesh = (model: unknown, geometry: { colors?: ArrayLike<number> | null }, ...rest: unknown[]) => Mesh;

/** The loader sets the alpha of every vertex to 1, and has no option to keep it. */
export function keepVertexAlpha(loader: FBXFileLoader): void {
  const own = loader as unknown as { _createMesh: CreateFbxMesh };
  const create = own._createMesh.bind(loader);
  own._createMesh = (model, geometry, ...rest) => {
    const mesh = create(model, geometry, ...rest);
    if (geometry.colors) mesh.setVerticesData('color', Float32Array.from(geometry.colors), false, 4);
    return mesh;
  };
}

/** Babylon has no public way to a KTX2 file's texels but through a texture on the GPU. */
export function decodeKtx2ToRgba(container: KhronosTextureContainer2, bytes: Uint8Array): Promise<IDecodedData> {
  return container._decodeAsync(bytes, { forceRGBA: true });
}

/** Once a container has been made. */
export function ktx2UsesWorkers(Container: typeof KhronosTextureContainer2): boolean {
  return !!Container['_WorkerPoolPromise'];
}

/** What the engine draws into now: its size in pixels, and whether it is a texture and not the canvas. */
export function drawTargetOf(engine: WebGPUEngine): { width: number; height: number; isTexture: boolean } {
  const { z: width, w: height } = engine['_viewportCached'];
  return { width, height, isTexture: !!engine._currentRenderTarget };
}

/** Makes the canvas the target of what follows. Unlike `restoreDefaultFramebuffer`, it leaves the picture there alone. */
export function bindCanvas(engine: WebGPUEngine): void {
  if (engine._currentRenderTarget) engine.unBindFramebuffer(engine._currentRenderTarget, true);
  engine._endCurrentRenderPass();
  engine._setColorFormat(engine['_mainRenderPassWrapper']);
  engine._setDepthTextureFormat(engine['_mainRenderPassWrapper']);
}

/** Runs `work` with nothing drawn or cleared. Each pipeline that a draw lacks is started in the background, and listed. */
export function startPipelinesOf(engine: WebGPUEngine, started: Promise<unknown>[], work: () => void): void {
  const { clear, _draw } = engine as unknown as Record<string, unknown>;
  const startPipeline = (_: number, fillMode: number): void => {
    const effect: Effect = engine['_currentEffect']!;
    const textureState = engine['_getTextureState'](effect.getPipelineContext(), engine._currentMaterialContext);
    engine.applyStates();
    const pipeline = engine._cacheRenderPipeline.preWarmPipeline(
      fillMode,
      effect,
      engine.currentSampleCount,
      textureState,
    );
    if (pipeline) started.push(pipeline);
  };
  Object.assign(engine, { clear() {}, _draw: startPipeline });
  try {
    work();
  } finally {
    Object.assign(engine, { clear, _draw });
  }
}

const computeStarted = new WeakSet<object>();

/** For a shader that is ready. Asking starts the pipeline in the background, where Babylon would make it at the first dispatch. */
export function hasComputePipeline(engine: AbstractEngine, shader: ComputeShader): boolean {
  const context = shader['_effect'].getPipelineContext() as WebGPUComputePipelineContext;
  if (!context.computePipeline && !computeStarted.has(context)) {
    const device = deviceOf(engine)!;
    const descriptor = { layout: 'auto', compute: context.stage! } as const;
    computeStarted.add(context);
    // If it fails, the device reports why when it is made on the spot.
    void device
      .createComputePipelineAsync(descriptor)
      .catch(() => device.createComputePipeline(descriptor))
      .then((pipeline) => (context.computePipeline = pipeline));
  }
  return !!context.computePipeline;
}

/** What a mesh's parts are drawn with, in each pass that has drawn them. */
export function drawStatesOf(mesh: AbstractMesh): DrawWrapper[] {
  return mesh.subMeshes?.flatMap((part) => part._drawWrappers.filter(Boolean)) ?? [];
}

/** Even a frozen material then looks at its defines again. With none it starts afresh, and draws with `effect` meanwhile. */
export function useShader(state: DrawWrapper, effect: Effect | null, defines: DrawWrapper['defines']): void {
  state.setEffect(effect, defines);
  state._wasPreviouslyReady = false;
  state._forceRebindOnNextCall = true;
}

/** Gives a function that undoes it. That assigns, since V8 slows all reads of an object once a property has been deleted. */
function override<Owner, Name extends keyof Owner>(owner: Owner, name: Name, method: Owner[Name]): () => void {
  owner[name] = method;
  return () => void (owner[name] = (Object.getPrototypeOf(owner) as Owner)[name]);
}

/** A new plugin makes a material drop its shaders, and its meshes would vanish until the next had compiled. */
export function keepingShaders(material: Material, addPlugin: () => void): void {
  const restore = override(material, 'resetDrawCache', () => {});
  addPlugin();
  restore();
}

/**
 * For passes that go round a mesh's material. `beforeUse` hears of each state that one looks up, and `beforeDraw` of the
 * shader that it has bound. Gives a function that ends it.
 */
export function interceptDraws(
  mesh: Mesh,
  beforeUse: (state: DrawWrapper) => void,
  beforeDraw: (shader: Effect) => void,
): () => void {
  const restorers = mesh.subMeshes.map((part) => {
    const lookUp = part._getDrawWrapper.bind(part);
    return override(part, '_getDrawWrapper', (pass, creates) => {
      const state = lookUp(pass, creates);
      if (state) beforeUse(state);
      return state;
    });
  });
  const draw = mesh._processRendering.bind(mesh);
  restorers.push(override(mesh, '_processRendering', (...all) => (beforeDraw(all[2]), draw(...all))));
  return () => restorers.forEach((restore) => restore());
}

export function askForNormals(defines: MaterialDefines): void {
  defines._needNormals = true;
}

/** In the order in which they run. */
export function postProcessesOf(camera: Camera): PostProcess[] {
  return camera._postProcesses.filter((pass) => pass !== null);
}

export function depthRenderersOf(scene: Scene): DepthRenderer[] {
  return Object.values(scene._depthRenderer ?? {});
}

/** What it stores, as the defines of Babylon's depth shader. */
export function depthDefinesOf(renderer: DepthRenderer): Record<string, boolean> {
  return {
    PACKED: renderer.isPacked,
    NONLINEARDEPTH: renderer['_storeNonLinearDepth'],
    STORE_CAMERASPACE_Z: renderer['_storeCameraSpaceZ'],
  };
}

export function pluginsOf(material: Material): readonly MaterialPluginBase[] {
  return material.pluginManager?._plugins ?? [];
}

/** A plugin is asked for its code before its own constructor has run. */
export function materialOf(plugin: MaterialPluginBase): Material {
  return plugin['_material'];
}

/**
 * A define for each plugin that a material has, for the next one to declare. Babylon marks a shader with the class of the
 * last plugin alone, so materials that differ only in an earlier one would then share a shader.
 */
export function definesOfPlugins({ pluginManager }: Material): Record<string, boolean> {
  const names = pluginManager?._plugins.map((plugin) => `${plugin.getClassName()}_${plugin.name}`) ?? [];
  return Object.fromEntries(names.map((name) => [`KUNAI_WITH_${name.replace(/\W+/g, '')}`, true]));
}

/** For a plugin that registers for extra events, which it has to do first. */
export function enablePlugin(plugin: MaterialPluginBase): void {
  plugin['_enable'](true);
}

export function holds(group: RenderingGroup, part: SubMesh): boolean {
  return (
    group['_opaqueSubMeshes'].contains(part) ||
    group['_alphaTestSubMeshes'].contains(part) ||
    group._transparentSubMeshes.contains(part)
  );
}

export function hasFrozenMeshes(scene: Scene): boolean {
  return scene._activeMeshesFrozen;
}

/** Has it look again at whether it is switched on. */
export function thaw(mesh: Mesh): void {
  mesh._unFreeze();
}
