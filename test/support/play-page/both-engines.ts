/** Plays one effect from the source in Babylon.js, and from each engine's build, above a floor and from one camera. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as three from 'three';
import * as builtForBabylon from '../../../dist/library/index.js';
import * as inThree from '../../../dist/three/index.js';
import * as source from '../../../modules';
import { runJobs } from './jobs';

interface Shot {
  /** A preset's JSON. */
  effect: object;
  /** Left-handed, as in the editor. */
  camera: number[];
  target: number[];
  size: number;
}

const rootUrl = '/assets/presets/';
/** A software adapter draws no more in good time. */
const mostParticles = 3000;
const floorColor = [0.2, 0.22, 0.25] as const;
/** One triangle for both, since where a particle meets the floor shows how each triangle's depth was rounded. */
const floorCorners = [
  [-40, -0.02, -30],
  [40, -0.02, -30],
  [0, -0.02, 50],
];
const canvasOf = (size: number) => Object.assign(document.createElement('canvas'), { width: size, height: size });
let engine: Engine;
let renderer: three.WebGLRenderer;

async function outcomeOf(prefab: any, shot: Shot, draw: () => HTMLCanvasElement) {
  const instance = prefab.instantiate({ manualClock: true });
  instance.play();
  for (const { main } of instance.systems) main.maxParticles = Math.min(main.maxParticles, mostParticles);
  // Some emit by distance. A short effect is seen before it is over.
  instance.root.position.x = 0.5;
  const isLong = prefab.effect.meshes.length > 0 || prefab.effect.systems.some(({ main }: any) => main.loop);
  instance.advance(isLong ? 1 : 0.15);
  await instance.whenReady();
  draw();
  await instance.whenReady();
  const copy = canvasOf(shot.size);
  const context = copy.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(draw(), 0, 0);
  const pixels = context.getImageData(0, 0, shot.size, shot.size).data;
  return { pixels, states: await instance.read(), alive: instance.alive as number };
}

async function babylonOutcome(inBabylon: typeof source, shot: Shot) {
  engine ??= new Engine(canvasOf(shot.size), false, { alpha: false });
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  const camera = new FreeCamera('camera', Vector3.FromArray(shot.camera), scene);
  Object.assign(camera, { fov: Math.PI / 4, minZ: 0.1, maxZ: 1000 }).setTarget(Vector3.FromArray(shot.target));
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.6;
  const floor = new Mesh('floor', scene);
  floor.setVerticesData('position', floorCorners.flat());
  floor.setIndices([0, 1, 2]);
  floor.material = Object.assign(new StandardMaterial('floor', scene), { disableLighting: true });
  (floor.material as StandardMaterial).emissiveColor.set(...floorColor);
  const prefab = await inBabylon.loadEffect(shot.effect, scene, { rootUrl });
  await scene.whenReadyAsync();
  const draw = () => (engine.beginFrame(), scene.render(), engine.endFrame(), engine.getRenderingCanvas()!);
  return outcomeOf(prefab, shot, draw).finally(() => scene.dispose());
}

async function threeOutcome(shot: Shot) {
  renderer ??= new three.WebGLRenderer({ canvas: canvasOf(shot.size) });
  const scene = new three.Scene();
  const mirrored = ([x, y, z]: number[]) => new three.Vector3(x, y, -z);
  const camera = new three.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.copy(mirrored(shot.camera));
  camera.lookAt(mirrored(shot.target));
  const color = new three.Color().setRGB(...floorColor, three.SRGBColorSpace);
  const floor = new three.Mesh(
    new three.BufferGeometry().setFromPoints(floorCorners.map(mirrored)),
    new three.MeshBasicMaterial({ color }),
  );
  scene.add(floor, new three.HemisphereLight(0xffffff, 0, 0.6 * Math.PI));
  const prefab = await inThree.loadEffect(shot.effect, scene, { renderer, rootUrl });
  const draw = () => (inThree.updateEffects(scene, 1 / 60), renderer.render(scene, camera), renderer.domElement);
  return outcomeOf(prefab, shot, draw).finally(() => inThree.disposeEffects(scene));
}

type Outcome = Awaited<ReturnType<typeof outcomeOf>>;

const placesOf = ({ states }: Outcome, zSign: number): number[] =>
  states.flatMap(({ particles }: any) => particles.flatMap(({ position: [x, y, z] }: any) => [x, y, z * zSign]));

function compare(wanted: Outcome, other: Outcome, zSign: number) {
  const squares = wanted.pixels.reduce((sum, level, i) => sum + (level - other.pixels[i]) ** 2, 0);
  const places = placesOf(other, zSign);
  return {
    decibels: Math.min(10 * Math.log10((255 ** 2 * 0.75 * wanted.pixels.length) / squares), 99),
    alive: other.alive,
    largestGap: placesOf(wanted, 1).reduce((most, value, i) => Math.max(most, Math.abs(value - places[i])), 0),
  };
}

export async function inBothEngines(shot: Shot) {
  const wanted = await babylonOutcome(source, shot);
  const floorLevel = Math.round(255 * floorColor[2]);
  return {
    alive: wanted.alive,
    /** Pixels that are neither floor nor sky. */
    shown: wanted.pixels.filter((level, i) => i % 4 === 2 && level !== 0 && level !== floorLevel).length,
    babylon: compare(wanted, await babylonOutcome(builtForBabylon, shot), 1),
    three: compare(wanted, await threeOutcome(shot), -1),
  };
}

await runJobs(async ({ script, input }) => ({
  result: await new Function(`return ${script}`)()(inBothEngines, input),
}));
