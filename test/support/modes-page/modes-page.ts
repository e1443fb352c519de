/** Takes the place of the capture page. Plays an effect by the scene's own clock, in a game that uses some of the `modes`. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadEffect } from '../../../modules';
import type { CaptureJob } from '../../../modules/protocol/capture-job';
import { addWall, modes } from './modes';

export interface ModesJob {
  modes: (keyof typeof modes)[];
  antialias?: boolean;
  rightHanded?: boolean;
  reverseDepth?: boolean;
  /** WebGL refuses every blit of depth. */
  refusesBlits?: boolean;
  /** Small boxes, all over the view and behind the effect. */
  boxes?: number;
}

const side = 80;
const engines: Record<string, Promise<Engine | WebGPUEngine>> = {};
const problems: string[] = [];
Logger.Warn = Logger.Error = (message) => void problems.push(String(message));

async function createEngine({ api, antialias = false }: CaptureJob & ModesJob) {
  const canvas = document.createElement('canvas');
  if (api === 'webgl2') return new Engine(canvas, antialias);
  const engine = new WebGPUEngine(canvas, { antialias });
  await engine.initAsync();
  return engine;
}

let refusesBlits = false;
WebGL2RenderingContext.prototype.blitFramebuffer = new Proxy(WebGL2RenderingContext.prototype.blitFramebuffer, {
  apply: (blit, gl, rest) =>
    Reflect.apply(blit, gl, refusesBlits && rest[8] === gl.DEPTH_BUFFER_BIT ? [...rest.slice(0, 9), gl.LINEAR] : rest),
});

/** A blue wall 1 m behind the origin with a white band down it, and a red one in front of the right edge. */
function furnish(scene: Scene, { rightHanded = false, boxes = 0 }: ModesJob) {
  scene.useRightHandedSystem = rightHanded;
  const camera = new FreeCamera('camera', new Vector3(0, 0, rightHanded ? 4 : -4), scene);
  Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1, maxZ: 100 }).setTarget(Vector3.Zero());
  const wall = addWall(scene, [0, 0, 1], 12, 12, [0, 0, 1]);
  addWall(scene, [-2.5, -2.5, 0.99], 0.5, 5, [1, 1, 1]);
  addWall(scene, [2.25, 1.5, -1], 1.5, 3, [1, 0, 0]);
  for (let i = 0; i < boxes; i++) {
    const box = wall.clone();
    box.scaling.setAll(0.01);
    box.position.set((i % 32) / 4 - 4, Math.floor(i / 32) / 4 - 4, 0.999);
  }
}

/** Its pictures lie side by side: before the spawn, half a second into it, after a pause of the scene's particles, and at its end. */
async function draw(job: CaptureJob & ModesJob) {
  const engine = await (engines[[job.api, job.antialias, job.refusesBlits].join()] ??= createEngine(job));
  // Some post-processes take the last engine, and not their camera's.
  EngineStore.Instances.push(...EngineStore.Instances.splice(EngineStore.Instances.indexOf(engine), 1));
  const isSplit = job.modes.includes('splitScreen');
  engine.setSize(isSplit ? 2 * side : side, isSplit ? 2 * side : side);
  engine.getDeltaTime = () => 250;
  engine.useReverseDepthBuffer = !!job.reverseDepth;
  refusesBlits = !!job.refusesBlits;
  const scene = new Scene(engine);
  const strip = Object.assign(document.createElement('canvas'), { width: 4 * side, height: side });
  const draws: number[] = [];
  function frame(place?: number) {
    engine.beginFrame();
    const before = engine._drawCalls.current;
    scene.render();
    engine.endFrame();
    if (place === undefined) return;
    draws.push(engine._drawCalls.current - before);
    const canvas = engine.getRenderingCanvas()!;
    strip.getContext('2d')!.drawImage(canvas, canvas.width - side, 0, side, side, place * side, 0, side, side);
  }
  async function settle() {
    const start = performance.now();
    for (let calm = 0; calm < 3; calm = scene.isReady() && engine.areAllEffectsReady() ? calm + 1 : 0) {
      if (performance.now() - start > 60_000) throw new Error(`The scene never got ready. ${problems.splice(0)}`);
      frame();
      await new Promise((resume) => setTimeout(resume));
    }
  }
  try {
    furnish(scene, job);
    await scene.whenReadyAsync();
    for (const name of job.modes) {
      await modes[name](scene);
      await settle();
    }
    frame(0);
    const file = `data:application/json,${encodeURIComponent(JSON.stringify({ format: 'kunai-vfx', version: 1, ...job.effect }))}`;
    const prefab = await loadEffect(file, scene);
    await prefab.preload();
    await settle();
    const reset = engine.snapshotRenderingReset;
    engine.snapshotRenderingReset = () => problems.push('The snapshot was taken again.');
    prefab.spawn();
    frame();
    const textures = scene.textures.slice();
    frame(1);
    if (scene.textures.some((texture) => !textures.includes(texture))) problems.push('It made its targets again.');
    scene.particlesEnabled = false;
    for (const place of [undefined, undefined, 2]) frame(place);
    scene.particlesEnabled = true;
    frame();
    if (prefab.pooled > 0) problems.push('It played on while particles were off.');
    for (let i = 0; i < 3; i++) frame();
    if (prefab.pooled === 0) problems.push('It never finished.');
    prefab.dispose();
    frame();
    frame(3);
    engine.snapshotRenderingReset = reset;
    const error = engine instanceof Engine ? engine.getError() : await engine._device.queue.onSubmittedWorkDone();
    if (error) problems.push(`GL error ${error}`);
  } finally {
    engine.restoreDefaultFramebuffer();
    engine.endFrame();
    Object.assign(engine, engine.isWebGPU && { snapshotRendering: false, compatibilityMode: true });
    scene.dispose();
  }
  return { pngDataUrl: strip.toDataURL('image/png'), warnings: [`${draws[1] - draws[0]}`, ...problems.splice(0)] };
}

for (;;) {
  const result = await draw(await (await fetch('job')).json()).catch((error: Error) => ({ error: error.stack }));
  await fetch('result', { method: 'POST', body: JSON.stringify(result) });
}
