/** The game's own animated characters, and a dissolve on each. */
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/glTFFileLoader.js';
import type { EffectInstance, EffectPrefab } from 'kunai-vfx';
import { median } from '../workload';
import { counts, isLeftOut, resetCounts } from './counters';
import type { Load, Stage } from './stage';

export interface Characters {
  model: string;
  count: number;
  /** With none, they only run. */
  url?: string;
}

async function addRunners({ scene, camera }: Stage, { model, count }: Characters) {
  // Animations would follow the wall clock.
  scene.useConstantAnimationDeltaTime = true;
  new HemisphericLight('sky', Vector3.Up(), scene);
  const columns = Math.ceil(Math.sqrt(2 * count));
  camera.position.set(0, 1 + columns, -2 - 2 * columns);
  camera.setTarget(Vector3.Up());
  const container = await LoadAssetContainerAsync(model, scene, { pluginOptions: { gltf: { animationStartMode: 0 } } });
  const runners = Array.from({ length: count }, (_, index) => {
    const { rootNodes, animationGroups } = container.instantiateModelsToScene();
    (animationGroups.find(({ name }) => /Run|Walk$/.test(name)) ?? animationGroups[0])?.start(true);
    const root = rootNodes[0] as TransformNode;
    root.position.set(2.5 * ((index % columns) - (columns - 1) / 2), 0, 3 * Math.floor(index / columns));
    return root;
  });
  await scene.whenReadyAsync();
  return runners;
}

function burn(prefab: EffectPrefab, runner: TransformNode) {
  const instance = prefab.instantiate({ parent: runner });
  instance
    .mesh()
    .applyTo(runner)
    .hit(runner.position.add(new Vector3(0, 1, -1)));
  instance.play();
  return instance;
}

/** Each burn plays again once its amount has risen to 1, so that all of them burn in every frame. */
export async function characters(stage: Stage, options: Characters): Promise<Load> {
  const runners = await addRunners(stage, options);
  const burns: EffectInstance[] = [];
  if (options.url) {
    const prefab = await stage.load(options.url);
    await prefab.preload();
    stage.render();
    burns.push(...runners.map((runner) => burn(prefab, runner)));
    await Promise.all(burns.map((instance) => instance.whenReady()));
    burns.forEach((instance, index) => instance.seek((index / burns.length) * instance.mesh().dissolve.duration));
  }
  const durations = burns.map((instance) => instance.mesh().dissolve.duration);
  return {
    frame() {
      for (let i = 0; i < burns.length; i++) if (burns[i].time >= durations[i]) burns[i].restart();
      stage.render();
    },
    alive: () => burns.reduce((sum, { alive }) => sum + alive, 0),
  };
}

/**
 * What starting a burn adds to its frame, for the first character and for the later ones. A game that `rehearses` has
 * applied the effect to one character while loading, which compiles the shaders for that character's materials.
 */
export async function startBurns(stage: Stage, options: Required<Characters> & { rehearses: boolean }) {
  const runners = await addRunners(stage, options);
  const prefab = await stage.load(options.url);
  await prefab.preload();
  if (options.rehearses) {
    const rehearsal = prefab.instantiate();
    rehearsal.mesh().applyTo(runners[0]);
    await rehearsal.whenReady();
    rehearsal.dispose();
  }
  isLeftOut.draws = true;
  const running = median((await stage.timeEach(120)).slice(60));
  resetCounts();
  const added = [];
  for (const runner of runners) {
    // Long enough for Babylon to free the shaders that nothing uses.
    await new Promise((resolve) => setTimeout(resolve, 20));
    await stage.timeEach(2);
    let instance: EffectInstance;
    const times = await stage.timeEach(20, (frame) => frame === 0 && (instance = burn(prefab, runner)));
    added.push(Math.max(...times) - running);
    instance!.dispose();
  }
  return { first: added[0], later: median(added.slice(-Math.ceil(added.length / 2))), ...counts };
}
