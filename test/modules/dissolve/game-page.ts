/** Runs in a browser: a small game, in Babylon's default gamma space, with a sun, a floor and a depth renderer. */
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Rendering/depthRendererSceneComponent.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { type EffectInstance, type InstanceOptions, loadEffect } from '../../../modules';
import { createEngine, type GraphicsApi } from '../../../renderer/viewport/stage/engine';

const engines = new Map<GraphicsApi, ReturnType<typeof createEngine>>();
const side = 96;

/** The camera is orthographic and looks along +Z at (0, 1.5, 0). The picture is 4 m square: 24 pixels a metre. */
async function newGame(api: GraphicsApi) {
  if (!engines.has(api)) engines.set(api, createEngine(document.createElement('canvas'), api));
  const engine = await engines.get(api)!;
  engine.setSize(side, side);
  engine.scenes[0]?.dispose();
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  const camera = new FreeCamera('camera', new Vector3(0, 1.5, -8), scene);
  Object.assign(camera, { mode: Camera.ORTHOGRAPHIC_CAMERA, maxZ: 20 });
  Object.assign(camera, { orthoLeft: -2, orthoRight: 2, orthoBottom: -2, orthoTop: 2 });
  new HemisphericLight('sky', Vector3.Up(), scene).groundColor.setAll(0.5);

  const instances: EffectInstance[] = [];

  async function frame() {
    await Promise.all(instances.map((instance) => instance.whenReady()));
    await scene.whenReadyAsync(true);
    return frameAtOnce();
  }

  function frameAtOnce() {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const context = new OffscreenCanvas(side, side).getContext('2d')!;
    context.drawImage(engine.getRenderingCanvas()!, 0, 0);
    const { data } = context.getImageData(0, 0, side, side);
    return Array.from(
      { length: side * side },
      (_, i) => (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2],
    );
  }

  /** A wall behind the origin, on which a sun behind the camera throws shadows 2 m to the right of their casters. */
  function addShadows() {
    const sun = new DirectionalLight('sun', new Vector3(1, 0, 1), scene);
    Object.assign(sun, { position: new Vector3(-6, 1.5, -5), shadowFrustumSize: 6, shadowMinZ: 1, shadowMaxZ: 20 });
    const wall = CreateGround('wall', { width: 8, height: 8 }, scene);
    wall.rotation.x = -Math.PI / 2;
    wall.position.z = 2;
    wall.receiveShadows = true;
    const paint = (wall.material = new StandardMaterial('wall', scene));
    paint.diffuseColor.set(0, 0.5, 0);
    paint.specularColor.setAll(0);
    return new ShadowGenerator(256, sun);
  }

  /** Whether something was drawn to each pixel of the depth texture, top row first. */
  async function depthMask() {
    const renderer = scene.enableDepthRenderer(camera, false, true);
    // The first frame tells the effect of the renderer.
    await frame();
    await frame();
    const values = (await renderer.getDepthMap().readPixels()) as Float32Array;
    const stride = values.length / side ** 2;
    return Array.from({ length: side * side }, (_, i) => {
      return values[stride * ((side - 1 - Math.floor(i / side)) * side + (i % side))] < 1;
    });
  }

  async function effect(meshes: object[], systems: object[] = []) {
    const text = JSON.stringify({ format: 'kunai-vfx', version: 1, meshes, systems });
    const prefab = await loadEffect(`/effect.vfx?${encodeURIComponent(text)}`, scene);
    return {
      instantiate: (options?: InstanceOptions) => instances[instances.push(prefab.instantiate(options)) - 1],
      dispose: () => prefab.dispose(),
    };
  }

  const model = (name: string) =>
    LoadAssetContainerAsync(`/${name}`, scene, { pluginOptions: { gltf: { animationStartMode: 0 } } });
  return {
    scene,
    camera,
    frame,
    frameAtOnce,
    addShadows,
    depthMask,
    effect,
    model,
    CreateBox,
    Logger,
    MultiMaterial,
    PBRMaterial,
    ShaderMaterial,
    StandardMaterial,
  };
}

declare global {
  function startGame(api: GraphicsApi): ReturnType<typeof newGame>;
}
globalThis.startGame = newGame;
