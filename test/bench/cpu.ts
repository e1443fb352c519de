import { FreeCamera, NullEngine, ParticleSystem, Scene, Vector3 } from '@babylonjs/core';
import * as three from 'three';
import * as quarks from 'three.quarks';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { configureBabylon } from './babylon-workload';
import { median, type Timing, warmUpSteps, workload, workloadEffect } from './workload';

interface Contender {
  /** One step, with births, deaths and filling the draw buffer. */
  step(): void;
  alive(): number;
}

function kunai(count: number): Contender {
  const simulation = new EffectSimulation(workloadEffect(count));
  simulation.play();
  return {
    step() {
      simulation.advance(workload.step);
      simulation.fillDrawRecords();
    },
    alive: () => simulation.systems[0].drawList.records.bound,
  };
}

function babylon(count: number): Contender {
  const engine = new NullEngine();
  // As on any real device. Without it Babylon would fill four vertices for each particle.
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 0, -10), scene);
  const system = new ParticleSystem('peer', count, scene);
  configureBabylon(system, scene, count);
  system.isReady = () => true;
  let frame = 0;
  scene.getFrameId = () => frame;
  return {
    step() {
      frame++;
      system.animate();
    },
    alive: () => system.getActiveCount(),
  };
}

function threeQuarks(count: number): Contender {
  const { ConstantValue, Vector3: Vector } = quarks;
  const shrink = (share: number) => 1 + (workload.endSize - 1) * share;
  const system = new quarks.ParticleSystem({
    duration: 5,
    looping: true,
    worldSpace: true,
    shape: new quarks.SphereEmitter({ radius: workload.radius }),
    startLife: new ConstantValue(workload.lifetime),
    startSpeed: new ConstantValue(workload.speed),
    startSize: new ConstantValue(workload.size),
    emissionOverTime: new ConstantValue(count / workload.lifetime),
    material: new three.MeshBasicMaterial({ blending: three.AdditiveBlending, transparent: true }),
    behaviors: [
      new quarks.ApplyForce(new Vector(0, -1, 0), new ConstantValue(workload.gravity)),
      new quarks.ColorOverLife(
        new quarks.Gradient(
          [
            [new Vector(1, 1, 1), 0],
            [new Vector(1, 0.3, 0), 1],
          ],
          [
            [1, 0],
            [0, 1],
          ],
        ),
      ),
      new quarks.SizeOverLife(
        new quarks.PiecewiseBezier([[new quarks.Bezier(1, shrink(1 / 3), shrink(2 / 3), shrink(1)), 0]]),
      ),
    ],
  });
  const renderer = new quarks.BatchedRenderer();
  new three.Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return { step: () => renderer.update(workload.step), alive: () => system.particleNum };
}

function time(name: string, contender: Contender, samples: number): Timing {
  for (let i = 0; i < warmUpSteps; i++) contender.step();
  const times = Array.from({ length: samples }, () => {
    const start = performance.now();
    contender.step();
    return performance.now() - start;
  });
  return { name, milliseconds: median(times), alive: contender.alive() };
}

export function timeCpuStep(count: number): Timing[] {
  return [
    time('Kunai', kunai(count), 600),
    time('three.quarks', threeQuarks(count), 60),
    time('Babylon ParticleSystem', babylon(count), 60),
  ];
}
