/** Many live instances of the hit spark: the host's work for a whole frame, spawning included, and the draw calls. */
import { FreeCamera, NullEngine, RawTexture, Scene, Vector3 } from '@babylonjs/core';
import * as three from 'three';
import * as quarks from 'three.quarks';
import hitSpark from '../../assets/presets/hit-spark.vfx?raw';
import { SceneAdapter } from '../../modules/babylon/scene-adapter';
import type { EffectInstance } from '../../modules/runtime/api';
import { Prefab } from '../../modules/runtime/prefab/prefab';
import type { Image } from '../../modules/babylon/textures/image';
import { SceneAssets } from '../../modules/babylon/scene-assets';
import { loadShaders } from '../../modules/babylon/shader-sources';
import { TextureLibrary } from '../../modules/babylon/texture-library';
import { allSystems, type Effect } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { quarksSystem } from './quarks-system';
import { type Figure, garbageOf, median, type Timing, workload } from './workload';

interface Contender {
  /** Plays an instance from the pool, at the place with this number. */
  start(index: number): void;
  frame(): void;
  alive(): number;
}

const { step } = workload;
const effect = parseEffect(hitSpark, 'hit-spark.vfx');
const framesInPlay = Math.round(effect.systems[0].main.duration / step);

/** On a grid that the camera sees whole, so that nothing is culled. */
const placeOf = (index: number) => [(index % 25) - 12, Math.floor(index / 25) - 10, index % 7] as const;

const noFiles = () => Promise.reject(new Error('there are no files'));

/** Node decodes no images, so each is a texel of its own. */
function blankTextures(scene: Scene): TextureLibrary {
  const images = new Map<string, Image>();
  const get = (reference: string) => {
    if (!images.has(reference))
      images.set(reference, { texture: RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene), hasAlpha: true });
    return images.get(reference);
  };
  return Object.assign(new TextureLibrary(scene, noFiles), { get });
}

/** Babylon's null engine runs all of a frame but the graphics API. */
async function kunai(effect: Effect, count: number) {
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  engine.getDeltaTime = () => 1000 * step;
  engine._readTexturePixels = () => Promise.reject();
  engine.createDepthStencilTexture = (size) => engine.createRenderTargetTexture(size, {}).texture!;
  await loadShaders(engine);
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 0, -60), scene);
  const files = { textures: blankTextures(scene), assets: new SceneAssets(scene, noFiles) };
  const prefab = new Prefab(effect, SceneAdapter.of(scene).effects, files);
  await prefab.preload(count);
  const calls = { particles: 0, passes: 0 };
  engine.drawElementsType = (_mode, _start, _count, instances) => void calls[instances ? 'particles' : 'passes']++;
  const instances: EffectInstance[] = [];
  return {
    start: (index: number) => void (instances[index] = prefab.spawn({ position: placeOf(index) })),
    frame() {
      calls.particles = calls.passes = 0;
      scene.render();
    },
    alive: () => [...new Set(instances)].reduce((sum, { alive }) => sum + alive, 0),
    calls,
  };
}

/** Its instances stay where they are and start again, and three's own `render` is not in its time. */
function threeQuarks(count: number): Contender {
  const renderer = new quarks.BatchedRenderer();
  const scene = new three.Scene().add(renderer);
  const instances = Array.from({ length: count }, (_, index) =>
    allSystems(effect).map(({ system }) => {
      const [x, y, z] = placeOf(index);
      const peer = quarksSystem(system, y);
      peer.emitter.position.set(x, y + effect.systems[0].transform.position[1], z);
      scene.add(peer.emitter);
      renderer.addSystem(peer);
      peer.pause();
      return peer;
    }),
  );
  return {
    start: (index) => instances[index].forEach((system) => system.restart()),
    frame: () => renderer.update(step),
    alive: () => instances.flat().reduce((sum, { particleNum }) => sum + particleNum, 0),
  };
}

/** Each instance starts again as it ends, and their starts are spread out, so that every frame has the same work. */
function playOnce(contender: Contender, count: number): number {
  const start = performance.now();
  for (let frame = 0; frame < framesInPlay; frame++) {
    for (let index = frame; index < count; index += framesInPlay) contender.start(index);
    contender.frame();
  }
  return (performance.now() - start) / framesInPlay;
}

/** In a frame in which no instance starts or ends. What Babylon makes for each draw call is in it. */
async function garbageWith(count: number): Promise<Figure> {
  const looping = parseEffect(hitSpark.replaceAll('"loop": false', '"loop": true'), 'hit-spark.vfx');
  const contender = await kunai(looping, count);
  playOnce(contender, count);
  return { name: `Garbage for each frame with ${count} that loop, KB`, value: garbageOf(contender.frame, 5) / 1000 };
}

/** The contenders take turns, and each time is the median over plays of the mean frame. */
export async function timeInstances(count: number): Promise<{ timings: Timing[]; figures: Figure[] }> {
  const own = await kunai(effect, count);
  const contenders = Object.entries({ Kunai: own, 'three.quarks, batched': threeQuarks(count) });
  const turn = () => contenders.map(([, contender]) => playOnce(contender, count));
  const times = Array.from({ length: 10 }, turn).slice(3);
  const timings = contenders.map(([name, { alive }], i) => ({
    name,
    milliseconds: median(times.map((pair) => pair[i])),
    alive: alive(),
  }));
  const figures = [
    { name: 'Draw calls for particles', value: own.calls.particles, limit: 5 },
    { name: "Draw calls for the scene's depth, which the soft smoke reads", value: own.calls.passes },
    await garbageWith(count),
    await garbageWith(count / 5),
  ];
  return { timings, figures };
}
