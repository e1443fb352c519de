/** Runs a test's function as a game in three.js: 64 pixels square, and 8 to a metre, seen from +Z. */
import * as fiber from '@react-three/fiber';
import * as react from 'react';
import * as three from 'three';
import * as recipe from '../../../examples/three/react';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Reflector } from 'three/addons/objects/Reflector.js';
import * as kunai from '../../../modules/three';
import { SceneAdapter } from '../../../modules/three/scene-adapter';
import { pictureOf, runJobs, side } from './jobs';
import { modelInBothEngines } from './both-loaders';

export type Game = ReturnType<typeof startGame>;
export type Options = three.WebGLRendererParameters;

const complaints: string[] = [];
console.error = console.warn = (...words) => void complaints.push(words.join(' '));

let compiles = 0;
WebGL2RenderingContext.prototype.linkProgram = new Proxy(WebGL2RenderingContext.prototype.linkProgram, {
  apply: (...call) => (compiles++, Reflect.apply(...call)),
});

function startGame(renderer: three.WebGLRenderer) {
  const scene = new three.Scene();
  const camera = new three.PerspectiveCamera(90, 1, 0.1, 1000);
  camera.position.z = 4;
  renderer.setSize(side, side, false);

  /** Draws one frame, with whatever has compiled. */
  function draw(render = () => renderer.render(scene, camera), seconds = 1 / 60) {
    kunai.updateEffects(scene, seconds);
    render();
    const copy = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
    copy.drawImage(renderer.domElement, 0, 0);
    return pictureOf(copy.getImageData(0, 0, side, side).data);
  }

  const load = (systems: object[], top = {}, files: Record<string, string> = {}) =>
    kunai.loadEffect({ format: 'kunai-vfx', version: 1, ...top, systems }, scene, {
      renderer,
      resolveUrl: (url, path) => files[path!] ?? url,
    });

  return {
    ...{
      three,
      kunai,
      EffectComposer,
      OutputPass,
      RenderPass,
      Reflector,
      modelInBothEngines,
      GLTFLoader,
    },
    ...{ fiber, react, recipe },
    ...{ scene, camera, renderer, draw, load, complaints },
    batcher: SceneAdapter.of(scene).effects.batcher,
    compiles: () => compiles,
    /** Loads and preloads some systems, and spawns them. */
    async play(systems: object[], options?: kunai.SpawnOptions) {
      const prefab = await load(systems);
      await prefab.preload();
      return prefab.spawn(options);
    },
    /** An unlit box, 1 m deep, with its front at `z`. Its colour is sRGB. */
    wall({ x = 0, z = 0, width = 20, color = 0 }) {
      const wall = new three.Mesh(new three.BoxGeometry(width, 20, 1), new three.MeshBasicMaterial({ color }));
      wall.position.set(x, 0, z - 0.5);
      scene.add(wall);
      return wall;
    },
  };
}

async function run({ on, script, input }: { on: Options; script: string; input: unknown }) {
  const renderer = new three.WebGLRenderer(on);
  const game = startGame(renderer);
  complaints.length = 0;
  try {
    const stuck = new Promise((end) => setTimeout(end, 150_000)).then(() =>
      Promise.reject(`It did not end. ${complaints}`),
    );
    const result = await Promise.race([new Function(`return ${script}`)()(game, input), stuck]);
    if (renderer.getContext().getError()) complaints.push('WebGL refused a call.');
    const faults = complaints.filter((text) => !/KHR_parallel_shader_compile/.test(text));
    if (faults.length > 0) throw new Error(faults.slice(0, 8).join('\n'));
    return { result };
  } finally {
    kunai.disposeEffects(game.scene);
    renderer.dispose();
    renderer.forceContextLoss();
  }
}

await runJobs(run);
