import { FreeCamera, Scene, Vector3, type WebGPUEngine } from '@babylonjs/core';
import { readFrame } from '../support/node-engine';
import { median, warmUpSteps } from './workload';

const framesInBatch = 50;
const batches = 7;
/** A frame's script is not fully compiled after a few hundred calls, and quick frames would show that. */
const warmUpMilliseconds = 1000;

/** Wall time of a batch of frames until the GPU has finished them, so the cost of submitting counts too. */
export async function timeFrames(engine: WebGPUEngine, work: () => void, warmUpFrames = warmUpSteps) {
  const runBatch = async (frames: number) => {
    const start = performance.now();
    for (let i = 0; i < frames; i++) {
      engine.beginFrame();
      work();
      engine.endFrame();
    }
    await engine._device.queue.onSubmittedWorkDone();
    return (performance.now() - start) / frames;
  };
  // One at a time, which lets shaders finish compiling.
  for (let i = 0; i < warmUpFrames; i++) await runBatch(1);
  for (const end = performance.now() + warmUpMilliseconds; performance.now() < end;) await runBatch(framesInBatch);
  const times = [];
  for (let i = 0; i < batches; i++) times.push(await runBatch(framesInBatch));
  return median(times);
}

export async function litPixels(engine: WebGPUEngine) {
  return new Uint32Array((await readFrame(engine)).buffer).filter((pixel) => pixel & 0xffffff).length;
}

export function emptyScene(engine: WebGPUEngine, cameraPosition = new Vector3(0, -8, -30)) {
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  new FreeCamera('camera', cameraPosition, scene);
  return scene;
}
