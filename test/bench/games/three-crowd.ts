import { type Backend } from 'kunai-vfx';
import { loadEffect, updateEffects } from 'kunai-vfx/three';
import * as three from 'three';
import { workload } from '../workload';
import { type Crowd, crowd } from './crowds';
import type { Load, Stage } from './stage';

/** A renderer and a camera like the stage's. */
export function inThree(stage: Stage) {
  const { engine } = stage.platform;
  const renderer = new three.WebGLRenderer();
  renderer.setSize(engine.getRenderWidth(), engine.getRenderHeight());
  const camera = new three.PerspectiveCamera(
    three.MathUtils.radToDeg(stage.camera.fov),
    engine.getAspectRatio(stage.camera),
  );
  camera.position.fromArray(stage.camera.position.asArray());
  camera.lookAt(0, 0, 0);
  return { renderer, camera };
}

/** The same crowd, played by Kunai in three.js. */
export function threeCrowd(stage: Stage, options: Crowd): Promise<Load> {
  const { renderer, camera } = inThree(stage);
  const scene = new three.Scene();
  const load = (url: string, backend?: Backend) => loadEffect(url, scene, { renderer, backend });
  const render = () => (updateEffects(scene, workload.step), renderer.render(scene, camera));
  return crowd({ load, render } as never, options);
}
