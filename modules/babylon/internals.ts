/**
 * Every use of a private member of Babylon.js, each for want of a public way. Any release may change them, so each has a
 * case in `internals.test.ts`, and the linter keeps them out of other files.
 * Those that only code on demand needs are in `late-internals.ts` and `target-internals.ts`.
 */
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SmartArray } from '@babylonjs/core/Misc/smartArray.js';
import type { Node } from '@babylonjs/core/node.js';
import type { RenderingGroup } from '@babylonjs/core/Rendering/renderingGroup.js';

/** Kernels run on the engine's own device, so that it can draw from their buffers. */
export function deviceOf(engine: AbstractEngine): GPUDevice | undefined {
  return engine.isWebGPU ? (engine as WebGPUEngine)._device : undefined;
}

/** Babylon keeps every bind group for ever, which will not do for a draw whose textures change from frame to frame. */
export function keepBindGroups(engine: AbstractEngine, keeps: boolean): void {
  if (engine.isWebGPU) (engine as WebGPUEngine)['_cacheBindGroups'].disabled = !keeps;
}

/** Babylon's own call binds and unbinds the buffer each time, which tells where a draw is uploaded in many pieces. */
export function uploadVertices(
  engine: AbstractEngine,
  buffer: DataBuffer,
  words: Int32Array,
  byteOffset: number,
): void {
  const gl = (engine as ThinEngine)._gl as WebGL2RenderingContext | undefined;
  if (!gl?.bufferSubData) return engine.updateDynamicVertexBuffer(buffer, words, byteOffset);
  (engine as ThinEngine).bindArrayBuffer(buffer);
  gl.bufferSubData(gl.ARRAY_BUFFER, byteOffset, words);
}

/** Adds a reference, so that the shader outlives its materials. */
export function retainShader(effect: Effect): void {
  effect._refCount++;
}

/** Whether its place, turn or scale has been written since its world matrix was last worked out. */
export function hasMoved(node: Node): boolean {
  return node['_isDirty'] || !node.isSynchronized();
}

/** Whether it is in multiview. */
export function drawsBothEyes(camera: Camera): boolean {
  return !!camera._renderingMultiview;
}

/** A part of a mesh, or a particle system, that is in a rendering group for one pass. */
export interface Guest {
  isGuest?: boolean;
}

export function isEmpty(group: RenderingGroup): boolean {
  return group._empty;
}

function removeFrom(list: SmartArray<object>): void {
  const { data, length } = list;
  list.length = 0;
  for (let i = 0; i < length; i++) if (!(data[i] as Guest).isGuest) data[list.length++] = data[i];
}

/** A frozen scene keeps its groups from frame to frame. */
export function removeGuests(group: RenderingGroup, wasEmpty: boolean): void {
  removeFrom(group['_opaqueSubMeshes']);
  removeFrom(group['_alphaTestSubMeshes']);
  removeFrom(group._transparentSubMeshes);
  removeFrom(group['_particleSystems']);
  group._empty = wasEmpty;
}

/** A mesh that is none of the scene's active ones. */
export class GuestMesh extends Mesh {
  /** Aggressive priority would tie it to its first shader. */
  override _freeze(): void {}

  /** Babylon would empty the lists of meshes that it is drawing, or that a frozen scene keeps. */
  override dispose(...options: Parameters<Mesh['dispose']>): void {
    const scene = this.getScene();
    const { renderingManager: manager, blockfreeActiveMeshesAndRenderingGroups: wasBlocked } = scene;
    const { maintainStateBetweenFrames } = manager;
    manager['_maintainStateBetweenFrames'] = false;
    scene['_preventFreeActiveMeshesAndRenderingGroups'] = true;
    super.dispose(...options);
    scene['_preventFreeActiveMeshesAndRenderingGroups'] = wasBlocked;
    manager['_maintainStateBetweenFrames'] = maintainStateBetweenFrames;
  }
}
