import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { ComputeShader } from '@babylonjs/core/Compute/computeShader.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import '@babylonjs/core/Engines/Extensions/engine.dynamicBuffer.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.computeShader.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { KhronosTextureContainer2 } from '@babylonjs/core/Misc/khronosTextureContainer2.js';
import { WorkerPool } from '@babylonjs/core/Misc/workerPool.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import '@babylonjs/core/Rendering/depthRendererSceneComponent.js';
import { Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import * as early from '../../../modules/babylon/internals';
import * as late from '../../../modules/babylon/late-internals';
import { loadFbxScene } from '../../../modules/babylon/models/load-fbx';
import { usage } from '../../../modules/simulation/gpu/commands';
import { fadingFbx } from '../../support/models';
import { createNodeEngine } from '../../support/node-engine';

const internals = { ...early, ...late };

let engine: WebGPUEngine;
beforeAll(async () => void (engine = await createNodeEngine(64, 32)));

function createScene() {
  const scene = new Scene(engine);
  onTestFinished(() => scene.dispose());
  const camera = new FreeCamera('camera', new Vector3(0, 0, -4), scene);
  const box = CreateBox('box', {}, scene);
  const material = (box.material = new StandardMaterial('material', scene));
  async function frame() {
    await scene.whenReadyAsync(true);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    return engine._drawCalls.current;
  }
  return { scene, camera, box, material, frame };
}

class Plugin extends MaterialPluginBase {
  override isCompatible() {
    return true;
  }
}

/** Its worker answers with what it was asked. */
function ktx2WithWorker() {
  const worker = Object.assign(new EventTarget(), {
    postMessage: (decodedData: { action: string }) =>
      decodedData.action === 'decode' &&
      worker.dispatchEvent(new MessageEvent('message', { data: { action: 'decoded', success: true, decodedData } })),
  });
  onTestFinished(() => void delete KhronosTextureContainer2['_WorkerPoolPromise']);
  return new KhronosTextureContainer2(engine, { workerPool: new WorkerPool([worker as unknown as Worker]) });
}

const cases: Record<keyof typeof internals, (parts: ReturnType<typeof createScene>) => unknown> = {
  deviceOf() {
    expect(internals.deviceOf(engine)).toBeInstanceOf(GPUDevice);
  },
  async decodeKtx2ToRgba() {
    const decoded = await internals.decodeKtx2ToRgba(ktx2WithWorker(), Uint8Array.of(1, 2));
    expect(decoded).toMatchObject({ data: Uint8Array.of(1, 2), options: { forceRGBA: true } });
  },
  ktx2UsesWorkers() {
    expect(internals.ktx2UsesWorkers(KhronosTextureContainer2)).toBe(false);
    ktx2WithWorker();
    expect(internals.ktx2UsesWorkers(KhronosTextureContainer2)).toBe(true);
  },
  wrapBuffer() {
    const buffer = internals.deviceOf(engine)!.createBuffer({ size: 48, usage: usage.copyTarget });
    const { underlyingResource, capacity } = internals.wrapBuffer(buffer);
    expect([underlyingResource === buffer, capacity]).toEqual([true, 48]);
  },
  async startPipelinesOf({ scene, box, material, frame }) {
    await frame();
    const made = vi.spyOn(GPUDevice.prototype, 'createRenderPipeline');
    onTestFinished(() => made.mockRestore());
    const [started, draws] = [[] as Promise<unknown>[], engine._drawCalls.current];
    material.depthFunction = Constants.NOTEQUAL;
    internals.startPipelinesOf(engine, started, () => box.render(box.subMeshes[0], false));
    expect([started.length, engine._drawCalls.current]).toEqual([1, draws]);
    await Promise.all(started);
    expect([(await frame()) > draws, made.mock.calls, scene.getActiveMeshes().length]).toEqual([true, [], 1]);
  },
  async bindCanvas({ scene, box, frame }) {
    await frame();
    const target = new RenderTargetTexture('target', 8, scene, { type: Constants.TEXTURETYPE_HALF_FLOAT });
    engine.bindFramebuffer(target.renderTarget!);
    internals.bindCanvas(engine);
    const started: Promise<unknown>[] = [];
    internals.startPipelinesOf(engine, started, () => box.render(box.subMeshes[0], false));
    expect(started).toEqual([]);
  },
  async hasComputePipeline() {
    const computeSource = '@compute @workgroup_size(1) fn main() {}';
    const shader = new ComputeShader('empty', engine, { computeSource }, { bindingsMapping: {} });
    await expect.poll(() => shader.isReady() && internals.hasComputePipeline(engine, shader)).toBe(true);
    const made = vi.spyOn(GPUDevice.prototype, 'createComputePipeline');
    onTestFinished(() => made.mockRestore());
    expect([shader.dispatch(1), made.mock.calls]).toEqual([true, []]);
  },
  async keepBindGroups({ frame }) {
    await frame();
    await frame();
    const made = vi.spyOn(GPUDevice.prototype, 'createBindGroup');
    onTestFinished(() => made.mockRestore());
    const madeInFrame = async (keeps: boolean) => {
      internals.keepBindGroups(engine, keeps);
      made.mockClear();
      await frame();
      return made.mock.calls.length > 0;
    };
    expect([await madeInFrame(false), await madeInFrame(true)]).toEqual([true, false]);
  },
  uploadVertices() {
    const calls: unknown[] = [];
    const gl = { ARRAY_BUFFER: 1, bindBuffer: vi.fn(), bufferSubData: (...given: unknown[]) => calls.push(given) };
    const onWebGl = Object.assign(new NullEngine(), { _gl: gl });
    onTestFinished(() => Object.assign(onWebGl, { _gl: {} }).dispose());
    const [buffer, words] = [onWebGl.createVertexBuffer([0]), Int32Array.of(7)];
    internals.uploadVertices(onWebGl, buffer, words, 8);
    internals.uploadVertices(onWebGl, buffer, words, 12);
    expect(gl.bindBuffer).toHaveBeenCalledOnce();
    ThinEngine.prototype.updateDynamicVertexBuffer.call(onWebGl, buffer, words, 16);
    expect(calls).toEqual([8, 12, 16].map((at) => [1, at, words]));
  },
  async drawTargetOf({ scene, box, frame }) {
    const target = Object.assign(new RenderTargetTexture('target', 8, scene), { renderList: [box] });
    scene.customRenderTargets.push(target);
    const seen: object[] = [];
    box.onBeforeDrawObservable.add(() => seen.push(internals.drawTargetOf(engine)));
    await frame();
    expect(seen).toEqual([
      { width: 8, height: 8, isTexture: true },
      { width: 64, height: 32, isTexture: false },
    ]);
  },
  async retainShader({ box, material, frame }) {
    material.disableLighting = true;
    await frame();
    const effect = box.subMeshes[0].effect!;
    internals.retainShader(effect);
    effect.dispose();
    expect(effect.isDisposed).toBe(false);
    effect.dispose();
    expect(effect.isDisposed).toBe(true);
  },
  hasMoved({ box }) {
    box.computeWorldMatrix(true);
    expect(internals.hasMoved(box)).toBe(false);
    box.position.x = 1;
    expect(internals.hasMoved(box)).toBe(true);
    box.computeWorldMatrix(true);
    box.markAsDirty();
    expect(internals.hasMoved(box)).toBe(true);
  },
  async drawStatesOf({ box, frame }) {
    await frame();
    expect(internals.drawStatesOf(box).map(({ effect }) => effect?.name)).toContain('default');
  },
  async useShader({ box, material, frame }) {
    material.freeze();
    await frame();
    for (const state of internals.drawStatesOf(box)) internals.useShader(state, state.effect, null);
    await frame();
    expect(box.subMeshes[0].materialDefines).toBeTruthy();
  },
  async keepingShaders({ box, material, frame }) {
    await frame();
    internals.keepingShaders(material, () => new Plugin(material, 'Own', 200));
    expect(internals.drawStatesOf(box).some(({ effect }) => effect)).toBe(true);
    new Plugin(material, 'Other', 200);
    await frame();
    new Plugin(material, 'Third', 200);
    expect(internals.drawStatesOf(box).some(({ effect }) => effect)).toBe(false);
  },
  async definesOfPlugins({ box, material, frame }) {
    const [other, plain] = [box.clone('other'), material.clone('plain')];
    other.material = plain;
    new Plugin(material, "The game's own", 200, {}, true, true);
    for (const each of [material, plain]) new Plugin(each, 'Later', 800, internals.definesOfPlugins(each), true, true);
    await frame();
    const [own, others] = [box, other].map((mesh) => internals.drawStatesOf(mesh).find(({ effect }) => effect)!.effect);
    expect(own).not.toBe(others);
  },
  async askForNormals({ box, material, frame }) {
    const plugin = new Plugin(material, 'Own', 200, {}, true, true);
    plugin.prepareDefinesBeforeAttributes = internals.askForNormals;
    await frame();
    expect(box.subMeshes[0].materialDefines!.NORMAL).toBe(true);
  },
  async interceptDraws({ box, frame }) {
    const [beforeUse, beforeDraw] = [vi.fn(), vi.fn()];
    const end = internals.interceptDraws(box, beforeUse, beforeDraw);
    await frame();
    end();
    await frame();
    expect(beforeUse.mock.lastCall![0].effect.name).toBe('default');
    expect(beforeDraw.mock.calls.map(([{ name }]) => name)).toEqual(['default']);
  },
  postProcessesOf({ camera }) {
    const passes = ['a', 'b', 'c'].map((name) => new PassPostProcess(name, 1, camera));
    camera.detachPostProcess(passes[0]);
    expect(internals.postProcessesOf(camera).map(({ name }) => name)).toEqual(['b', 'c']);
  },
  drawsBothEyes({ camera }) {
    expect([
      internals.drawsBothEyes(camera),
      /\._renderingMultiview/.test(`${Scene.prototype['_processSubCameras']}`),
    ]).toEqual([false, true]);
  },
  depthRenderersOf({ scene }) {
    expect(internals.depthRenderersOf(scene)).toHaveLength(0);
    const renderer = scene.enableDepthRenderer();
    expect(internals.depthRenderersOf(scene).map((each) => each === renderer)).toEqual([true]);
  },
  depthDefinesOf({ scene, camera }) {
    const renderer = scene.enableDepthRenderer(camera, true, false, undefined, true);
    expect(internals.depthDefinesOf(renderer)).toMatchObject({ NONLINEARDEPTH: true, STORE_CAMERASPACE_Z: true });
  },
  pluginsOf({ material }) {
    new Plugin(material, 'Own', 200);
    expect(internals.pluginsOf(material).map(({ name }) => name)).toContain('Own');
  },
  materialOf({ material }) {
    expect(internals.materialOf(new Plugin(material, 'Own', 200))).toBe(material);
  },
  async enablePlugin({ material, frame }) {
    const plugin = new (class extends Plugin {
      override hardBindForSubMesh = vi.fn();
      override registerForExtraEvents = true;
    })(material, 'Own', 200, {}, false);
    internals.enablePlugin(plugin);
    await frame();
    expect(plugin.hardBindForSubMesh).toHaveBeenCalled();
  },
  async isEmpty({ scene, frame }) {
    await frame();
    expect([0, 1].map((id) => internals.isEmpty(scene.renderingManager.getRenderingGroup(id)))).toEqual([false, true]);
  },
  async holds({ scene, box, frame }) {
    const hidden = Object.assign(box.clone(), { isVisible: false });
    await frame();
    const group = scene.renderingManager.getRenderingGroup(0);
    expect([box, hidden].map(({ subMeshes }) => internals.holds(group, subMeshes[0]))).toEqual([true, false]);
  },
  async hasFrozenMeshes({ scene }) {
    expect(internals.hasFrozenMeshes(scene)).toBe(false);
    await new Promise<void>((frozen) => scene.freezeActiveMeshes(false, frozen));
    expect(internals.hasFrozenMeshes(scene)).toBe(true);
  },
  async thaw({ scene, box, frame }) {
    scene.performancePriority = ScenePerformancePriority.Aggressive;
    await frame();
    const before = await frame();
    box.setEnabled(false);
    internals.thaw(box);
    expect(await frame()).toBe(before);
  },
  async removeGuests({ scene, box, frame }) {
    const guest = box.clone();
    await new Promise<void>((frozen) => scene.freezeActiveMeshes(false, frozen));
    const before = await frame();
    Object.assign(guest.subMeshes[0], { isGuest: true });
    internals.removeGuests(scene.renderingManager.getRenderingGroup(0), false);
    expect(await frame()).toBe(before + 1);
  },
  async keepVertexAlpha() {
    const { meshes } = await loadFbxScene(Buffer.from(fadingFbx), internals.keepVertexAlpha);
    const colors = meshes.flatMap((mesh) => [...(mesh.getVerticesData('color') ?? [])]);
    expect(colors.filter((_, i) => i % 4 === 3)).toEqual([0, 0.5, 1]);
  },
  async GuestMesh({ scene, frame }) {
    scene.performancePriority = ScenePerformancePriority.Aggressive;
    const before = await frame();
    new internals.GuestMesh('guest', scene).dispose();
    expect(await frame()).toBe(before + 1);
  },
};

it.each(Object.keys(internals) as (keyof typeof cases)[])('Babylon.js still has what %s needs', (name) =>
  cases[name](createScene()),
);
