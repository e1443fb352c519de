import { getHeapStatistics } from 'node:v8';
import { FreeCamera, NullEngine, ParticleSystem, Scene, Vector3 } from '@babylonjs/core';
import * as three from 'three';
import * as quarks from 'three.quarks';
import { effectFromJson } from '../../modules/format/read';
import { CpuExecutor } from '../../modules/simulation/cpu/cpu-executor';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { tunePlan } from '../../modules/simulation/plan/compilation';
import { recorderOf } from '../support/records';
import { configureBabylon, limitSpeed } from './babylon-workload';
import { scriptFigures } from './scripts';
import { floorAt } from './games/quarks-system';
import {
  busy,
  type Figure,
  median,
  speedLimit,
  type Timing,
  warmUpSteps,
  withSpeedLimit,
  workload,
  workloadFile,
} from './workload';

interface Contender {
  /** One step, with births, deaths and filling the draw buffer. */
  step(): void;
  alive(): number;
  dispose?(): void;
}

async function kunai(count: number, isBusy = false, changes: object = withSpeedLimit) {
  const simulation = new EffectSimulation(effectFromJson(workloadFile(count, isBusy, changes)));
  const { step } = workload;
  // As `loadEffect` does.
  await tunePlan(simulation.plan, 1);
  simulation.play();
  const { fill, records } = recorderOf(simulation);
  return {
    step() {
      simulation.advance(step);
      fill();
    },
    alive: () => records.bound,
    dispose: () => (records.dispose(), simulation.dispose()),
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
  limitSpeed(system);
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

/** Its cheapest noise, which is 2D over age. */
function makeBusy(system: quarks.ParticleSystem) {
  const frames = [0, 1, 2, 3].map((third) => (third / 3) * (busy.tiles ** 2 - 1));
  system.uTileCount = system.vTileCount = busy.tiles;
  system.behaviors.push(
    new quarks.Noise(new quarks.ConstantValue(busy.noiseFrequency), new quarks.ConstantValue(busy.noiseStrength)),
    floorAt(busy.floor, busy.bounce),
    new quarks.FrameOverLife(
      new quarks.PiecewiseBezier([[new quarks.Bezier(frames[0], frames[1], frames[2], frames[3]), 0]]),
    ),
  );
}

function threeQuarks(count: number, isBusy = false): Contender {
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
      new quarks.LimitSpeedOverLife(new ConstantValue(speedLimit.limit), speedLimit.dampen),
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
  if (isBusy) makeBusy(system);
  const renderer = new quarks.BatchedRenderer();
  new three.Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return { step: () => renderer.update(workload.step), alive: () => system.particleNum };
}

const rounds = 21;

/**
 * The median over batches of the mean step, so that work which comes only now and then counts too. Contenders take
 * turns, so that a busy spell of the machine falls on them all.
 */
function race(...entries: [name: string, contender: Contender, stepsInBatch: number][]): Timing[] {
  const run = (contender: Contender, steps: number) => {
    const start = performance.now();
    for (let i = 0; i < steps; i++) contender.step();
    return (performance.now() - start) / steps;
  };
  for (const [, contender] of entries) run(contender, warmUpSteps);
  const times = Array.from({ length: rounds }, () => entries.map(([, contender, steps]) => run(contender, steps)));
  return entries.map(([name, contender], i) => {
    const alive = contender.alive();
    contender.dispose?.();
    return { name, milliseconds: median(times.map((round) => round[i])), alive };
  });
}

export async function timeCpuStep(count: number): Promise<Timing[]> {
  return race(
    ['Kunai', await kunai(count), 60],
    ['three.quarks', threeQuarks(count), 6],
    ['Babylon ParticleSystem', babylon(count), 6],
  );
}

export function measureScripts(count: number): Promise<Figure[]> {
  return scriptFigures(async (sides) => {
    const contenders = await Promise.all(sides.map((changes) => kunai(count, false, changes)));
    return race(...contenders.map((each): [string, Contender, number] => ['', each, 30])).map(
      ({ milliseconds }) => milliseconds,
    );
  });
}

export async function timeBusyStep(count: number): Promise<Timing[]> {
  return race(['Kunai', await kunai(count, true), 60], ['three.quarks', threeQuarks(count, true), 6]);
}

/** What the JavaScript heap gains in a call, once the code is compiled. A collection within a batch would hide it. */
function garbageOf(work: () => void, callsInBatch: number) {
  const gain = (calls: number) => {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < calls; i++) work();
    return getHeapStatistics().used_heap_size - before;
  };
  gain(50 * callsInBatch);
  return median(Array.from({ length: 21 }, () => (gain(callsInBatch) - gain(0)) / callsInBatch));
}

async function garbagePerStep(): Promise<number> {
  const contender = await kunai(1000);
  const bytes = garbageOf(contender.step, 1000);
  contender.dispose();
  return bytes;
}

export async function measureScaling(): Promise<Figure[]> {
  const million = 1_000_000;
  const before = CpuExecutor.shared().heap.bytesInUse;
  const contender = await kunai(million);
  for (let i = 0; i < warmUpSteps; i++) contender.step();
  const bytes = CpuExecutor.shared().heap.bytesInUse - before;
  const [large, small] = race(['large', contender, 30], ['small', await kunai(million / 10), 60]);
  return [
    { name: 'Step at 1,000,000, ms', value: large.milliseconds },
    { name: 'Times the step at 100,000', value: large.milliseconds / small.milliseconds, limit: 15 },
    { name: 'Bytes for each particle', value: bytes / million, limit: 128 },
    { name: 'Garbage for each step, bytes', value: await garbagePerStep(), limit: 1 },
  ];
}
