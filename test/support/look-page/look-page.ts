/** Takes the place of the capture page. It is a new game in either engine, which then runs some of the manual's lines. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as inBabylon from 'kunai-vfx';
import * as inThree from 'kunai-vfx/three';
import * as three from 'three';
import blocks from 'virtual:manual';
import type { CaptureJob } from '../../../modules/protocol/capture-job';

export interface LookGame {
  engine: 'babylon' | 'three';
  /** The effect's file. */
  text: string;
  /** Which of the page's blocks to run. With none, the scene gets the light and colour of Babylon's first example. */
  lines: number[];
}

type Job = CaptureJob & LookGame;

const canvasOf = ([width, height]: Job['size']) => Object.assign(document.createElement('canvas'), { width, height });

async function pictureOf(prefab: any, job: Job, draw: () => HTMLCanvasElement): Promise<string> {
  const instance = prefab.instantiate({ manualClock: true });
  instance.seek(job.time);
  await instance.whenReady();
  draw();
  await instance.whenReady();
  return draw().toDataURL();
}

const engines: Record<string, Engine | WebGPUEngine> = {};

async function drawInBabylon(job: Job) {
  if (!engines[job.api!]) {
    const canvas = canvasOf(job.size);
    const made = (engines[job.api!] = job.api === 'webgpu' ? new WebGPUEngine(canvas) : new Engine(canvas));
    if (made instanceof WebGPUEngine) await made.initAsync();
  }
  const engine = engines[job.api!];
  engine.scenes[0]?.dispose();
  const scene = new Scene(engine);
  const camera = new FreeCamera('camera', Vector3.FromArray(job.camera!), scene);
  Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1 }).setTarget(Vector3.Zero());
  if (job.background) scene.clearColor.set(...job.background, 1);
  if (job.lines.length === 0) new HemisphericLight('light', Vector3.Up(), scene).intensity = 0.7;
  for (const index of job.lines) await blocks[index]({ scene, camera });
  const prefab = await inBabylon.loadEffect(JSON.parse(job.text), scene);
  while (!scene.isReady(false) || !camera.isReady(true)) await new Promise((resume) => setTimeout(resume, 5));
  const draw = () => (engine.beginFrame(), scene.render(), engine.endFrame(), engine.getRenderingCanvas()!);
  return pictureOf(prefab, job, draw);
}

let renderer: three.WebGLRenderer;

async function drawInThree(job: Job) {
  renderer ??= new three.WebGLRenderer({ canvas: canvasOf(job.size) });
  const scene = new three.Scene();
  const camera = new three.PerspectiveCamera(90, job.size[0] / job.size[1], 0.1, 1000);
  camera.position.fromArray(job.camera!).z *= -1;
  camera.lookAt(0, 0, 0);
  if (job.lines.length === 0) {
    scene.background = new three.Color(0x33334d);
    scene.add(new three.HemisphereLight(0xffffff, 0, 0.7 * Math.PI));
  }
  let composer;
  for (const index of job.lines) composer = (await blocks[index]({ scene, camera, renderer })) ?? composer;
  const prefab = await inThree.loadEffect(JSON.parse(job.text), scene, { renderer });
  const draw = () => {
    inThree.updateEffects(scene, 0);
    if (composer) composer.render();
    else renderer.render(scene, camera);
    return renderer.domElement;
  };
  return pictureOf(prefab, job, draw).finally(() => inThree.disposeEffects(scene));
}

async function serve() {
  for (;;) {
    const job: Job = await (await fetch('job')).json();
    const result = await (job.engine === 'three' ? drawInThree : drawInBabylon)(job).then(
      (pngDataUrl) => ({ pngDataUrl, warnings: [] }),
      (error: Error) => ({ error: error.stack }),
    );
    await fetch('result', { method: 'POST', body: JSON.stringify(result) });
  }
}

void serve();
