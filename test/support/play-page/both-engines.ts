/** Plays one effect in Babylon.js and in three.js, above a floor and from one camera. */
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as three from 'three';
import * as inBabylon from '../../../modules';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import * as inThree from '../../../modules/three';
import { threeModels } from '../../../modules/three/scene-assets';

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
  return { pixels, png: copy.toDataURL(), states: await instance.read(), alive: instance.alive as number };
}

async function babylonOutcome(shot: Shot) {
  engine ??= new Engine(canvasOf(shot.size), false, { alpha: false });
  const scene = new Scene(engine);
  scene.clearColor.set(0, 0, 0, 1);
  const camera = new FreeCamera('camera', Vector3.FromArray(shot.camera), scene);
  Object.assign(camera, { fov: Math.PI / 4, minZ: 0.1, maxZ: 1000 }).setTarget(Vector3.FromArray(shot.target));
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.6;
  const floor = CreateBox('floor', { width: 60, height: 1, depth: 60 }, scene);
  floor.position.y = -0.52;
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
  const floor = new three.Mesh(new three.BoxGeometry(60, 1, 60), new three.MeshBasicMaterial({ color }));
  floor.position.y = -0.52;
  scene.add(floor, new three.HemisphereLight(0xffffff, 0, 0.6 * Math.PI));
  const prefab = await inThree.loadEffect(shot.effect, scene, { renderer, rootUrl });
  const draw = () => (inThree.updateEffects(scene, 1 / 60), renderer.render(scene, camera), renderer.domElement);
  return outcomeOf(prefab, shot, draw).finally(() => inThree.disposeEffects(scene));
}

export async function inBothEngines(shot: Shot) {
  const [a, b] = [await babylonOutcome(shot), await threeOutcome(shot)];
  const squares = a.pixels.reduce((sum, level, i) => sum + (level - b.pixels[i]) ** 2, 0);
  const placesOf = ({ states }: typeof a, zSign: number) =>
    states.flatMap(({ particles }: any) => particles.flatMap(({ position: [x, y, z] }: any) => [x, y, z * zSign]));
  const [left, right] = [placesOf(a, 1), placesOf(b, -1)];
  const floorLevel = Math.round(255 * floorColor[2]);
  return {
    decibels: Math.min(10 * Math.log10((255 ** 2 * 3 * shot.size ** 2) / squares), 99),
    alive: [a.alive, b.alive],
    largestGap: left.reduce((most: number, value: number, i: number) => Math.max(most, Math.abs(value - right[i])), 0),
    /** Pixels that are neither floor nor sky. */
    shown: a.pixels.filter((level, i) => i % 4 === 2 && level !== 0 && level !== floorLevel).length,
    pictures: [a.png, b.png],
  };
}

/** What each engine's loader makes of a file. Babylon's may be given another, which needs no decoder. */
export async function modelInBothEngines(name: string, base64: string, forBabylon = base64) {
  const describe = async (loader: typeof threeModels, text: string) => {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const { rest, clips, bones = [] } = await loader.load(name, bytes, () => Promise.reject(new Error('absent')));
    const clip = clips.at(1);
    return {
      ...Object.fromEntries(Object.entries(rest).map(([part, values]) => [part, Array.from<number>(values)])),
      clips: clips.map(({ name }) => name),
      posed: clip && [...clip.poseAt(0.3).positions],
      bones: clip && Object.fromEntries(bones.map((bone) => [bone.name, [...bone.matrixAt(clip, 0.3)]])),
    } as any;
  };
  return [await describe(babylonModels, forBabylon), await describe(threeModels, base64)];
}
