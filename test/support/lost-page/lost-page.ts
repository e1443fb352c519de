/** Takes the place of the capture page. Plays an effect in a game whose device or context is then lost. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { type EffectInstance, loadEffect } from '../../../modules';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import type { CaptureJob } from '../../../modules/protocol/capture-job';

export interface LostJob {
  /** As data URLs, by path. */
  files: Record<string, string>;
}

const side = 80;
const problems: string[] = [];
Logger.Warn = Logger.Error = (message) =>
  void (/context (lost|successfully)/.test(`${message}`) || problems.push(`${message}`));
addEventListener('unhandledrejection', ({ reason }) => problems.push(reason?.stack ?? reason));
addEventListener('error', ({ error }) => problems.push(error?.stack));

async function lose(engine: Engine | WebGPUEngine) {
  const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
  if (engine instanceof WebGPUEngine) engine._device.destroy();
  else {
    const extension = engine._gl.getExtension('WEBGL_lose_context')!;
    engine.onContextLostObservable.addOnce(() => setTimeout(() => extension.restoreContext()));
    extension.loseContext();
  }
  await restored;
}

/** Its pictures lie side by side, all half a second into a spawn: before the loss, after it, and of one from the pool. */
async function draw(job: CaptureJob & LostJob) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const engine = job.api === 'webgl2' ? new Engine(canvas) : new WebGPUEngine(canvas, { antialias: false });
  if (engine instanceof WebGPUEngine) await engine.initAsync();
  const scene = new Scene(engine);
  Object.assign(new FreeCamera('camera', new Vector3(0, 0, -4), scene), { fov: Math.PI / 2, minZ: 0.1 });
  scene.clearColor.set(0, 0, 0, 1);
  const wall = CreatePlane('wall', { width: 12, height: 5 }, scene);
  wall.position.set(0, -2.5, 1);
  wall.material = Object.assign(new StandardMaterial('wall', scene), { disableLighting: true });
  (wall.material as StandardMaterial).emissiveColor.set(0, 0, 1);
  ScenePasses.of(scene).splatsFrom = 100;
  let splats = 0;

  const strip = Object.assign(document.createElement('canvas'), { width: 3 * side, height: side });
  function frame(seconds: number) {
    engine.getDeltaTime = () => 1000 * seconds;
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  /** Frames go on meanwhile, as they would in a game. */
  async function shoot(place: number, instance: EffectInstance) {
    frame(0);
    await instance.whenReady();
    frame(0);
    await scene.whenReadyAsync();
    splats = 0;
    frame(0);
    if (engine.isWebGPU && splats === 0) problems.push(`Picture ${place} has no splats.`);
    strip.getContext('2d')!.drawImage(canvas, place * side, 0);
  }

  try {
    const prefab = await loadEffect(job.effect, scene, { resolveUrl: (_, path) => job.files[path!] });
    await prefab.preload(2);
    // It comes with the splats' code.
    engine.computeDispatch &&= new Proxy(engine.computeDispatch, {
      apply: (...call) => (splats++, Reflect.apply(...call)),
    });
    const spawn = async () => {
      const instance = prefab.spawn({ seed: 1 });
      await instance.whenReady();
      for (const seconds of [0, 0.25, 0.25, 1 / 60]) frame(seconds);
      return instance;
    };
    const playing = await spawn();
    await shoot(0, playing);
    await lose(engine);
    await shoot(1, playing);
    playing.visible = false;
    await shoot(2, await spawn());
    const error = engine instanceof Engine ? engine.getError() : await engine._device.queue.onSubmittedWorkDone();
    if (error && error !== WebGL2RenderingContext.CONTEXT_LOST_WEBGL) problems.push(`GL error ${error}`);
  } finally {
    engine.dispose();
  }
  return { pngDataUrl: strip.toDataURL('image/png'), warnings: problems.splice(0) };
}

for (;;) {
  const result = await draw(await (await fetch('job')).json()).catch((error: Error) => ({ error: error.stack }));
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
