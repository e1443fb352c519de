/** Gives a particle shader what it reads of the draw and of the scene. */
import type { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { slotName } from '../../../shaders/language/shader/texture-slots';
import { lazy } from '../../base/lazy';
import { memoized } from '../../base/memoized';
import { firstRowName, mostSlots, tableName, valuesName } from '../../compiler/draw-shader';
import { ScenePasses } from '../passes/scene-passes';
import { inTurn, rightProjectionOf } from './eyes';
import { logDepthOf } from './log-depth';
import type { MeshDraw } from './mesh-draw';
import { clipPlaneNames } from './scene-pass';

export const cameraVelocityCode = lazy(() => import('./camera-velocity'));
export const lightingCode = lazy(() => import('./lighting'));

/** A scene's particle lights, while they shine. */
export const shiningIn = memoized<Scene, PointLight[]>(() => []);

/** An `Effect`, or the compute shader of splats. */
export interface Bindable {
  setFloat4(name: string, x: number, y: number, z: number, w: number): void;
  setFloatArray4(name: string, values: Float32Array): void;
  setMatrices(name: string, values: number[]): void;
  setTexture(name: string, texture: BaseTexture): void;
}

/** For measuring: a scene is cropped as if it had this many times its resolution. At 0 its quads are whole. */
export const cropResolutions = new WeakMap<Scene, number>();

/** Records are in left-handed space, in any scene. */
const mirror = Matrix.Scaling(1, 1, -1);
const mirroredView = new Matrix();
const planes = new Float32Array(4 * clipPlaneNames.length);

type Binder = (target: Bindable, name: string, scene: Scene, draw: MeshDraw) => void;

/** By their names in `shaders/particle/scene.ts`. The scene's own view and projection have been bound before. */
const binders: Record<string, Binder> = {
  view(target, name, scene) {
    if (scene.useRightHandedSystem)
      target.setMatrices(name, mirror.multiplyToRef(scene.getViewMatrix(), mirroredView).asArray());
    // With a floating origin, `setMatrix` moves the camera to the origin, and the records stay where they are.
    else if (scene.floatingOriginMode) target.setMatrices(name, scene.getViewMatrix().asArray());
  },
  viewSizeAndNear(target, name, scene) {
    const engine = scene.getEngine();
    const { viewport, minZ } = scene.activeCamera!;
    const times = Math.max(cropResolutions.get(scene) ?? 1, 1e-9);
    target.setFloat4(
      name,
      (engine.getRenderWidth() * viewport.width * times) / (inTurn.eyes?.length ?? 1),
      engine.getRenderHeight() * viewport.height * times,
      minZ,
      0,
    );
  },
  rightProjection: (target, name, scene) => target.setMatrices(name, rightProjectionOf(scene.activeCamera!).asArray()),
  eyeInTurn: (target, name) => target.setFloat4(name, inTurn.eye, 0, 0, 0),
  planesInView(target, name, scene) {
    planes.fill(0);
    clipPlaneNames.forEach((plane, i) =>
      planes.set(scene[plane]?.transform(scene.getViewMatrix()).asArray() ?? [], 4 * i),
    );
    target.setFloatArray4(name, planes);
  },
  logDepth: (target, name, scene) => target.setFloat4(name, logDepthOf(scene), 0, 0, 0),
  fogShape: (target, name, scene) =>
    target.setFloat4(name, scene.fogMode, scene.fogStart, scene.fogEnd, scene.fogDensity),
  fogColor: (target, name, { fogColor: { r, g, b } }) => target.setFloat4(name, r, g, b, 0),
  sceneLights: (target, name, scene, { mesh }) =>
    target.setFloatArray4(name, lightingCode.code.lightTable(mesh, shiningIn(scene))),
  cameraVelocity(target, name, scene) {
    const { x, y, z } = cameraVelocityCode.code.velocityInView(scene.activeCamera!);
    target.setFloat4(name, x, y, z, 0);
  },
  sceneDepth: (target, _, scene) => ScenePasses.of(scene).extra!.bindDepth(target),
  [tableName]: (target, name, _, { table }) => target.setTexture(name, table.texture!),
  [firstRowName]: (target, name, _, { draw }) => target.setFloat4(name, draw.firstRow, 0, 0, 0),
  [valuesName]: (target, name, _, { draw }) => target.setFloatArray4(name, draw.values!.floats),
};

const addressMode = (repeats: boolean): number => (repeats ? Texture.WRAP_ADDRESSMODE : Texture.CLAMP_ADDRESSMODE);

for (let slot = 0; slot < mostSlots; slot++)
  binders[slotName(slot)] = (target, name, _, { draw: { images } }) => {
    const { texture, repeatsX, repeatsY } = images[slot < images.length ? slot : 0];
    // Materials share textures, so each says at every draw whether it repeats them.
    (texture as Texture).wrapU = addressMode(repeatsX);
    (texture as Texture).wrapV = addressMode(repeatsY);
    target.setTexture(name, texture as Texture);
  };

/** `names` are the uniforms and textures that the shader has. */
export function bindDraw(target: Bindable, names: readonly string[], draw: MeshDraw): void {
  const scene = draw.mesh.getScene();
  for (let i = 0; i < names.length; i++) binders[names[i]]?.(target, names[i], scene, draw);
}
