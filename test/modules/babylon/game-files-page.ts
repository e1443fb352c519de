/** Runs in a browser: a game that serves Babylon's decoders itself. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Tools } from '@babylonjs/core/Misc/tools.js';
import { Scene } from '@babylonjs/core/scene.js';
import { type EffectPrefab, loadEffect } from '../../../modules';
import { createEngine, type GraphicsApi } from '../../../renderer/viewport/stage/engine';

Tools.ScriptBaseUrl = `${location.origin}/decoders`;
// Tests read a prefab's warnings.
Logger.LogLevels = Logger.ErrorLogLevel;

const engines = new Map<GraphicsApi, ReturnType<typeof createEngine>>();

/** The picture is 32 pixels and 4 m square. */
async function newGame(api: GraphicsApi) {
  if (!engines.has(api)) engines.set(api, createEngine(document.createElement('canvas'), api));
  const engine = await engines.get(api)!;
  engine.setSize(32, 32);
  engine.scenes[0]?.dispose();
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new FreeCamera('camera', new Vector3(0, 0, -2), scene).fov = Math.PI / 2;

  async function picture(prefab: EffectPrefab) {
    const instance = prefab.instantiate({ manualClock: true });
    instance.seek(0.1);
    await instance.whenReady();
    await scene.whenReadyAsync(true);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const context = new OffscreenCanvas(32, 32).getContext('2d')!;
    context.drawImage(engine.getRenderingCanvas()!, 0, 0);
    instance.dispose();
    return [...context.getImageData(0, 0, 32, 32).data];
  }
  const load = (source: string | object) =>
    loadEffect(
      typeof source === 'string' ? source : { format: 'kunai-vfx', version: 1, systems: [], ...source },
      scene,
    );
  return { scene, engine, load, picture };
}

const loadOnWebGl1 = () =>
  loadEffect(
    'hit-spark.vfx',
    new Scene(new Engine(document.createElement('canvas'), false, { disableWebGL2Support: true })),
  );

declare global {
  var files: { newGame: typeof newGame; loadOnWebGl1: typeof loadOnWebGl1 };
}
globalThis.files = { newGame, loadOnWebGl1 };
