import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Scene } from '@babylonjs/core/scene.js';

const query = new URLSearchParams(location.search);
const show = (id: string, text: string): void => void (document.getElementById(id)!.textContent = text);

async function createEngine(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  if (query.has('webgl2') || !(await WebGPUEngine.IsSupportedAsync)) return new Engine(canvas, false);
  return WebGPUEngine.CreateAsync(canvas, { antialias: false });
}

async function startDuel(engine: AbstractEngine): Promise<{ scene: Scene }> {
  return (await import('./game')).startGame(engine, (name, count) => show(name, String(count)));
}

async function startBattle(engine: AbstractEngine): Promise<{ scene: Scene }> {
  const battle = await (await import('./battle')).startBattle(engine);
  setInterval(() => {
    for (const [id, value] of Object.entries(battle.figures()))
      show(id, id === 'milliseconds' ? value.toFixed(1) : Math.round(value).toLocaleString('en'));
  }, 500);
  return battle;
}

async function start(): Promise<void> {
  const name = query.has('battle') ? 'battle' : 'duel';
  document.getElementById(name)!.hidden = false;
  if (query.has('webgl2')) for (const link of document.links) link.search += '&webgl2';
  const engine = await createEngine(document.querySelector('canvas')!);
  const game = await (name === 'battle' ? startBattle : startDuel)(engine);
  engine.runRenderLoop(() => game.scene.render());
  addEventListener('resize', () => engine.resize());
  // To try things from the console, and for the tests.
  Object.assign(window, { game });
}

void start();
