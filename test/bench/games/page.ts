/** Runs in a browser, on WebGL2. The address's query names the library. */
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { countWebGl } from './counters';
import { createPlayer } from './player';

async function start() {
  countWebGl();
  const { loadEffect } = await (location.search === '?released'
    ? import('kunai-released' as any)
    : import('kunai-vfx'));
  const canvas = Object.assign(document.createElement('canvas'), { width: 1920, height: 1080 });
  const { port1, port2 } = new MessageChannel();
  return createPlayer({
    engine: new Engine(canvas, false, { alpha: false }),
    loadEffect,
    nextTask: () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0))),
    whenDrawn: async () => {},
    picture: () => canvas.toDataURL().split(',')[1],
  });
}

Object.assign(globalThis, { player: start() });
