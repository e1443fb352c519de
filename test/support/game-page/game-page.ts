/** Takes the place of the capture page, and draws in a scene such as a game makes: Babylon's default, in gamma space. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { SceneAdapter } from '../../../modules/babylon/scene-adapter';
import type { CaptureJob } from '../../../modules/protocol/capture-job';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { createEngine } from '../../../renderer/viewport/stage/engine';

type Triple = readonly [number, number, number];

export interface GameScene {
  orthographic?: boolean;
  rightHanded?: boolean;
  /** Unlit boxes, 1 m deep, with their fronts at `z`. */
  walls?: { x?: number; z: number; width?: number; color?: Triple }[];
  /** Properties of the scene. */
  fog?: { fogMode: number; fogStart?: number; fogEnd?: number; fogDensity?: number };
  light?: {
    kind: 'hemispheric' | 'directional' | 'point' | 'spot';
    position?: Triple;
    direction?: Triple;
    range?: number;
  };
  /** Plays the systems as several effects, which begin at these indices. */
  effectsFrom?: number[];
  /** Panes of smoked glass, 3 m square. */
  panes?: Triple[];
  /** Each system has a draw of its own. */
  drawsAlone?: boolean;
  /** Has the result's warnings give the draws of the last frame, and the shaders that were compiled once all was ready. */
  counts?: boolean;
  /** The canvas has this size for a frame, before it takes the job's. */
  earlierSize?: readonly [number, number];
}

function addLight(
  { kind, position = [0, 0, 0], direction = [0, 0, 1], range }: NonNullable<GameScene['light']>,
  scene: Scene,
) {
  const [from, toward] = [Vector3.FromArray(position), Vector3.FromArray(direction)];
  const light = {
    hemispheric: () => new HemisphericLight('light', toward, scene),
    directional: () => new DirectionalLight('light', toward, scene),
    point: () => new PointLight('light', from, scene),
    spot: () => new SpotLight('light', from, toward, 0.5, 0, scene),
  }[kind]();
  light.diffuse.set(1, 0.5, 0);
  light.range = range ?? light.range;
}

function furnish(scene: Scene, job: CaptureJob & GameScene) {
  scene.useRightHandedSystem = !!job.rightHanded;
  scene.clearColor.set(...(job.background ?? [0, 0, 0]), 1);
  // A right-handed scene is the same one, mirrored in Z.
  const zSign = job.rightHanded ? -1 : 1;
  const camera = new FreeCamera('camera', Vector3.FromArray(job.camera!).multiplyByFloats(1, 1, zSign), scene);
  camera.setTarget(Vector3.Zero());
  Object.assign(camera, { fov: Math.PI / 2, minZ: job.near ?? 0.1, maxZ: 100, mode: Number(!!job.orthographic) });
  Object.assign(camera, { orthoLeft: -4, orthoRight: 4, orthoBottom: -4, orthoTop: 4 });
  Object.assign(scene, job.fog).fogColor.set(0, 0, 1);
  for (const place of job.panes ?? []) {
    const pane = CreatePlane('pane', { size: 3 }, scene);
    pane.position.fromArray(place);
    pane.material = Object.assign(new StandardMaterial('smoked', scene), { alpha: 0.5 });
  }
  if (job.light) addLight(job.light, scene);
  for (const { x = 0, z, width = 20, color = [0, 0, 0] as const } of job.walls ?? []) {
    const wall = CreateBox('wall', { width, height: 20, depth: 1 }, scene);
    const material = (wall.material = new StandardMaterial('wall', scene));
    wall.position.set(x, 0, zSign * (z + 0.5));
    material.disableLighting = true;
    material.emissiveColor.set(...color);
  }
}

async function readAsset(reference: string) {
  return new Uint8Array(await (await fetch('asset', { method: 'POST', body: reference })).arrayBuffer());
}

let compiled = 0;
for (const [owner, name] of [
  [WebGL2RenderingContext, 'linkProgram'],
  [globalThis.GPUDevice, 'createRenderPipeline'],
  [globalThis.GPUDevice, 'createShaderModule'],
] as [any, string][])
  if (owner)
    owner.prototype[name] = new Proxy(owner.prototype[name], {
      apply: (...call) => (compiled++, Reflect.apply(...call)),
    });

const engines: Record<string, ReturnType<typeof createEngine>> = {};

async function draw(job: CaptureJob & GameScene) {
  const engine = await (engines[job.api!] ??= createEngine(document.createElement('canvas'), job.api));
  engine.scenes[0]?.dispose();
  const scene = new Scene(engine);
  furnish(scene, job);
  if (job.counts) {
    // The game has drawn its own meshes by the time that it loads an effect.
    await scene.whenReadyAsync();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  if (job.drawsAlone) SceneAdapter.of(scene).effects.batcher.mostShared = 0;
  const { effectsFrom = [0] } = job;
  for (const [i, first] of effectsFrom.entries()) {
    const effect = { ...job.effect, systems: job.effect.systems.slice(first, effectsFrom[i + 1]) };
    const files = {
      textures: new TextureLibrary(scene, readAsset),
      assets: new AssetLibrary(readAsset, babylonModels),
    };
    await files.assets.load(effect);
    const instance = new ToolInstance(effect, scene, { ...files, backend: job.backend, manualClock: true });
    instance.seek(job.time);
    await instance.whenReady();
  }
  compiled = 0;
  let draws = 0;
  while (!scene.isReady(false)) await new Promise((resume) => setTimeout(resume, 5));
  for (const size of [job.earlierSize ?? job.size, job.size]) {
    engine.setSize(...size);
    engine.beginFrame();
    draws = -engine._drawCalls.current;
    scene.render();
    draws += engine._drawCalls.current;
    engine.endFrame();
  }
  return {
    pngDataUrl: engine.getRenderingCanvas()!.toDataURL('image/png'),
    warnings: job.counts ? [`${draws}`, `${compiled}`] : [],
  };
}

for (;;) {
  const result = await draw(await (await fetch('job')).json()).catch((error: Error) => ({ error: error.stack }));
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
