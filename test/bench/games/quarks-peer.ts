import * as three from 'three';
import * as quarks from 'three.quarks';
import type { System } from '../../../modules/format/effect';
import { workload } from '../workload';
import type { Crowd } from './crowds';
import { scatter } from './places';
import { quarksSystem } from './quarks-system';
import type { Load, Stage } from './stage';
import { inThree } from './three-crowd';

const withChildren = (system: System): System[] => [system, ...system.children.flatMap(withChildren)];

/** A crowd in three.quarks, batched. Its instances stay where they are, and start again as they end. */
export async function quarksCrowd(stage: Stage, { urls: [url], count }: Crowd): Promise<Load> {
  const { systems } = (await stage.load(url)).effect;
  const framesInPlay = Math.round(systems[0].main.duration / workload.step);
  const { renderer, camera } = inThree(stage);
  const batches = new quarks.BatchedRenderer();
  const scene = new three.Scene().add(batches);
  const instances = scatter(count).map(([x, y, z]) =>
    systems.flatMap(withChildren).map((system) => {
      const peer = quarksSystem(system, y);
      peer.emitter.position.set(x, y + systems[0].transform.position[1], z);
      scene.add(peer.emitter);
      batches.addSystem(peer);
      peer.pause();
      return peer;
    }),
  );
  // They never move, so three need not find their matrices in each frame.
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  let frame = 0;
  return {
    frame() {
      for (let index = frame++ % framesInPlay; index < count; index += framesInPlay)
        for (const system of instances[index]) system.restart();
      batches.update(workload.step);
      renderer.render(scene, camera);
    },
    alive: () => instances.flat().reduce((sum, { particleNum }) => sum + particleNum, 0),
  };
}
