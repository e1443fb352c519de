/** Runs a test's function as a game: 64 pixels square, and 8 to a metre. */
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadEffect } from '../../../modules';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import { SceneAdapter } from '../../../modules/babylon/scene-adapter';
import * as babylon from './babylon';
import { pictureOf, runJobs, side } from './jobs';

export type Api =
  'webgl2' | 'webgpu' | 'webgpu compatibility' | 'webgpu compatibility, multisampled, with the highest limits';
export type Game = ReturnType<typeof startGame>;

const complaints: string[] = [];
Logger.Error = (message) => void complaints.push(String(message));

let compiles = 0;
for (const [owner, name] of [
  [WebGL2RenderingContext, 'linkProgram'],
  [globalThis.GPUDevice, 'createRenderPipeline'],
  [globalThis.GPUDevice, 'createRenderPipelineAsync'],
  [globalThis.GPUDevice, 'createShaderModule'],
] as [any, string][])
  if (owner)
    owner.prototype[name] = new Proxy(owner.prototype[name], {
      apply: (...call) => (compiles++, Reflect.apply(...call)),
    });

async function createEngine(api: Api) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  if (api === 'webgl2') return new Engine(canvas, false, { alpha: false, stencil: true });
  const level = api === 'webgpu' ? {} : { featureLevel: 'compatibility' };
  const engine = new WebGPUEngine(canvas, {
    antialias: api.includes('multisampled'),
    setMaximumLimits: api.includes('highest'),
    ...level,
  });
  await engine.initAsync();
  engine._device.addEventListener('uncapturederror', ({ error }) => complaints.push(error.message));
  return engine;
}

function startGame(engine: Engine | WebGPUEngine) {
  const { FreeCamera, Vector3, CreateBox, StandardMaterial } = babylon;
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  scene.useConstantAnimationDeltaTime = true;
  const camera = new FreeCamera('camera', new Vector3(0, 0, -4), scene);
  Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1, maxZ: 1000 }).setTarget(Vector3.Zero());

  /** Draws one frame, with whatever has compiled. */
  function draw() {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const copy = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
    copy.drawImage(engine.getRenderingCanvas()!, 0, 0);
    return pictureOf(copy.getImageData(0, 0, side, side).data);
  }

  return {
    ...babylon,
    scene,
    camera,
    engine,
    draw,
    /** The two layers of a multiview target. */
    eyesIn({ renderTarget }: any) {
      const gl = (engine as Engine)._gl;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
      const eyes = [0, 1].map((eye) => {
        const pixels = new Uint8Array(4 * side * side);
        gl.framebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, renderTarget._colorTextureArray, 0, eye);
        for (let y = 0; y < side; y++)
          gl.readPixels(0, side - 1 - y, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * side * y);
        return pictureOf(pixels);
      });
      engine.restoreDefaultFramebuffer();
      return eyes;
    },
    passes: ScenePasses.of(scene),
    batcher: SceneAdapter.of(scene).effects.batcher,
    compiles: () => compiles,
    load: (systems: object[], top = {}, files: Record<string, string> = {}) =>
      loadEffect({ format: 'kunai-vfx', version: 1, ...top, systems }, scene, {
        resolveUrl: (url, path) => files[path!] ?? url,
      }),
    /** An unlit box, 1 m deep, with its front at `z`. */
    wall({ x = 0, z = 0, width = 20, color = [0, 0, 0] }) {
      const wall = CreateBox('wall', { width, height: 20, depth: 1 }, scene);
      const material = (wall.material = new StandardMaterial('wall', scene));
      wall.position.set(x, 0, z + 0.5);
      material.disableLighting = true;
      material.emissiveColor.fromArray(color);
      return Object.assign(wall, { material });
    },
    /** Draws until three frames in a row have compiled nothing, and gives the last. */
    async settle() {
      for (let quiet = 0; quiet < 3 && complaints.length === 0;) {
        const before = compiles;
        draw();
        await new Promise((resume) => setTimeout(resume, 5));
        quiet = compiles === before && engine.areAllEffectsReady() ? quiet + 1 : 0;
      }
      return draw();
    },
  };
}

const engines: Partial<Record<Api, ReturnType<typeof createEngine>>> = {};

async function run({ on, script, input }: { on: Api; script: string; input: unknown }) {
  const engine = await (engines[on] ??= createEngine(on));
  engine.scenes[0]?.dispose();
  complaints.length = 0;
  const play = new Function(`return ${script}`)();
  const stuck = new Promise((end) => setTimeout(end, 60_000)).then(() =>
    Promise.reject(`It did not end. ${complaints}`),
  );
  const result = await Promise.race([play(startGame(engine), input), stuck]);
  if (engine instanceof WebGPUEngine) await engine._device.queue.onSubmittedWorkDone();
  else if (engine.getError()) complaints.push('WebGL refused a call.');
  if (complaints.length > 0) throw new Error(complaints.slice(0, 8).join('\n'));
  return { result };
}

await runJobs(run);
