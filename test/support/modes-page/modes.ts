/** The ways in which a game can have Babylon draw a scene. Each leaves the camera's picture on the canvas. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.alpha.js';
import '@babylonjs/core/Engines/Extensions/engine.multiRender.js';
import '@babylonjs/core/Engines/WebGPU/Extensions/engine.multiRender.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import { FrameGraph } from '@babylonjs/core/FrameGraph/frameGraph.js';
import {
  backbufferColorTextureHandle,
  backbufferDepthStencilTextureHandle,
} from '@babylonjs/core/FrameGraph/frameGraphTypes.js';
import { FrameGraphCullObjectsTask } from '@babylonjs/core/FrameGraph/Tasks/Misc/cullObjectsTask.js';
import { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import { FrameGraphClearTextureTask } from '@babylonjs/core/FrameGraph/Tasks/Texture/clearTextureTask.js';
import { FrameGraphCopyToBackbufferColorTask } from '@babylonjs/core/FrameGraph/Tasks/Texture/copyToBackbufferColorTask.js';
import { Layer } from '@babylonjs/core/Layers/layer.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { SnapshotRenderingHelper } from '@babylonjs/core/Misc/snapshotRenderingHelper.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import '@babylonjs/core/Rendering/depthPeelingSceneComponent.js';
import '@babylonjs/core/Rendering/geometryBufferRendererSceneComponent.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import '@babylonjs/core/Shaders/oitFinal.fragment.js';
import '@babylonjs/core/ShadersWGSL/oitFinal.fragment.js';
import { type Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js';

export function addWall(scene: Scene, [x, y, z]: number[], width: number, height: number, color: number[]) {
  const wall = CreatePlane('wall', { width, height }, scene);
  const material = (wall.material = new StandardMaterial('wall', scene));
  wall.position.set(x, y, scene.useRightHandedSystem ? -z : z);
  material.disableLighting = true;
  material.backFaceCulling = false;
  material.emissiveColor.fromArray(color);
  return wall;
}

const addGlass = (scene: Scene) => void (addWall(scene, [0, 3.6, 0], 1, 0.4, [1, 1, 1]).material!.alpha = 0.5);

async function useFrameGraph(scene: Scene, { samples = 0, peels = false } = {}) {
  const camera = scene.activeCamera!;
  const graph = (scene.frameGraph = new FrameGraph(scene));
  const texture = (name: string, format: number) =>
    graph.textureManager.createRenderTargetTexture(name, {
      size: 100,
      sizeIsPercentage: true,
      options: { samples, types: [Constants.TEXTURETYPE_UNSIGNED_BYTE], formats: [format], labels: [name] },
    });
  const clear = Object.assign(new FrameGraphClearTextureTask('clear', graph), {
    clearDepth: true,
    targetTexture: samples ? texture('color', Constants.TEXTUREFORMAT_RGBA) : backbufferColorTextureHandle,
    depthTexture: samples
      ? texture('depth', Constants.TEXTUREFORMAT_DEPTH32_FLOAT)
      : backbufferDepthStencilTextureHandle,
  });
  const cull = Object.assign(new FrameGraphCullObjectsTask('cull', graph, scene), {
    camera,
    objectList: { meshes: [...scene.meshes], particleSystems: [] },
  });
  const draw = Object.assign(new FrameGraphObjectRendererTask('draw', graph, scene), {
    camera,
    objectList: cull.outputObjectList,
    targetTexture: clear.outputTexture,
    depthTexture: clear.outputDepthTexture,
    useOITForTransparentMeshes: peels,
  });
  const show = Object.assign(new FrameGraphCopyToBackbufferColorTask('show', graph), {
    sourceTexture: draw.outputTexture,
  });
  for (const task of samples ? [clear, cull, draw, show] : [clear, cull, draw]) graph.addTask(task);
  await graph.buildAsync();
}

/** The target is laid over a picture that is taken from far away. */
function showTarget(scene: Scene, target: RenderTargetTexture) {
  scene.customRenderTargets.push(target);
  new Layer('target', null, scene, false).texture = target;
}

function takeSnapshot(scene: Scene, snapshotRenderingMode: number) {
  Object.assign(scene.getEngine(), { snapshotRenderingMode, snapshotRendering: true });
}

export const modes = {
  frameGraph: (scene) => useFrameGraph(scene),
  frameGraphWithTextures: (scene) => useFrameGraph(scene, { samples: 4 }),
  frameGraphWithPeeling: (scene) => (addGlass(scene), useFrameGraph(scene, { samples: 1, peels: true })),
  frozen: (scene) => new Promise<void>((frozen) => scene.freezeActiveMeshes(false, frozen)),
  frozenAndClipped: (scene) =>
    new Promise<void>((frozen) => scene.freezeActiveMeshes(true, frozen, undefined, true, true)),
  orderIndependent: (scene) => (addGlass(scene), (scene.useOrderIndependentTransparency = true)),
  octree: (scene) => scene.createOrUpdateSelectionOctree(1, 2),
  intermediate: (scene) => (scene.performancePriority = ScenePerformancePriority.Intermediate),
  aggressive: (scene) => (scene.performancePriority = ScenePerformancePriority.Aggressive),
  snapshot: (scene) => takeSnapshot(scene, Constants.SNAPSHOTRENDERING_STANDARD),
  fastSnapshot: (scene) => takeSnapshot(scene, Constants.SNAPSHOTRENDERING_FAST),
  snapshotHelper: (scene) => new SnapshotRenderingHelper(scene).enableSnapshotRendering(),
  bundles: (scene) => ((scene.getEngine() as WebGPUEngine).compatibilityMode = false),
  postProcess: (scene) => new PassPostProcess('copy', 1, scene.activeCamera),
  pipeline: (scene) => (new DefaultRenderingPipeline('default', true, scene).samples = 4),
  /** Something in a later group, such as a weapon, for which the depth is cleared. */
  laterGroup: (scene) => (addWall(scene, [-3.6, 3.6, 0], 0.4, 0.4, [1, 1, 1]).renderingGroupId = 1),
  /** The camera has the top right of a canvas twice as wide and high, and another camera the rest. */
  splitScreen(scene) {
    const other = new FreeCamera('other', new Vector3(1, 1, -5), scene);
    other.viewport = new Viewport(0, 0, 0.5, 1);
    scene.activeCamera!.viewport = new Viewport(0.5, 0.5, 0.5, 0.5);
    scene.activeCameras = [other, scene.activeCamera!];
  },
  target(scene) {
    const target = new RenderTargetTexture('target', 80, scene, { samples: 4 });
    target.renderList = scene.meshes;
    target.activeCamera = scene.activeCamera;
    scene.activeCamera = new FreeCamera('away', new Vector3(0, 0, 50), scene);
    showTarget(scene, target);
  },
  /** The camera stands behind the scene, and sees it in a mirror. */
  mirror(scene) {
    const mirror = new MirrorTexture('mirror', 80, scene);
    const camera = scene.activeCamera as FreeCamera;
    mirror.renderList = [...scene.meshes];
    mirror.mirrorPlane = new Plane(0, 0, -1, -3);
    camera.position.z = -2;
    camera.setTarget(new Vector3(0, 0, -9));
    showTarget(scene, mirror);
  },
} satisfies Record<string, (scene: Scene) => unknown>;
