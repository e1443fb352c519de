import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { startGame } from './game';

async function createEngine(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  const wantsWebGl = new URLSearchParams(location.search).has('webgl2');
  if (wantsWebGl || !(await WebGPUEngine.IsSupportedAsync)) return new Engine(canvas, false);
  return WebGPUEngine.CreateAsync(canvas, { antialias: false });
}

const engine = await createEngine(document.querySelector('canvas')!);
const game = await startGame(engine, (score) => (document.querySelector('output')!.value = String(score)));
engine.runRenderLoop(() => game.scene.render());
addEventListener('resize', () => engine.resize());

// To try things from the console, and for the tests.
Object.assign(window, { game });
