/** Gives a particle shader what it reads of the draw and of the scene. */
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import { spriteOutlines } from '../../compiler/cropping/sprite-outlines';
import { type DrawShader, valuesName } from '../../compiler/draw-shader';
import type { DrawStyle } from '../../compiler/draw-style';
import { readCoverage } from '../cropping/read-coverage';
import { ScenePasses } from '../passes/scene-passes';
import type { MaterialImages } from './images';
import { lightTable } from './lighting';

export interface MeshDraw {
  readonly mesh: Mesh;
  readonly style: DrawStyle;
  readonly images: MaterialImages;
  readonly destination: Destination;
  /** How long the system has played, at the drawn moment. */
  readonly seconds: number;
}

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

/** By their names in `shaders/particle/scene.ts`. The scene's own view and projection have been bound before. */
const binders: Record<string, (target: Bindable, name: string, scene: Scene, draw: MeshDraw) => void> = {
  view(target, name, scene) {
    if (scene.useRightHandedSystem)
      target.setMatrices(name, mirror.multiplyToRef(scene.getViewMatrix(), mirroredView).asArray());
    // With a floating origin, `setMatrix` moves the camera to the origin, and the records stay where they are.
    else if (scene.floatingOriginMode) target.setMatrices(name, scene.getViewMatrix().asArray());
  },
  viewSizeAndNear(target, name, scene) {
    const engine = scene.getEngine();
    const { viewport, minZ } = scene.activeCamera!;
    const times = cropResolutions.get(scene) || 1;
    target.setFloat4(
      name,
      engine.getRenderWidth() * viewport.width * times,
      engine.getRenderHeight() * viewport.height * times,
      minZ,
      0,
    );
  },
  planeInView(target, name, scene) {
    const plane = scene.clipPlane?.transform(scene.getViewMatrix());
    if (plane) target.setFloat4(name, plane.normal.x, plane.normal.y, plane.normal.z, plane.d);
  },
  fogShape: (target, name, scene) =>
    target.setFloat4(name, scene.fogMode, scene.fogStart, scene.fogEnd, scene.fogDensity),
  fogColor: (target, name, { fogColor: { r, g, b } }) => target.setFloat4(name, r, g, b, 0),
  sceneLights: (target, name, _, { mesh }) => target.setFloatArray4(name, lightTable(mesh)),
  sceneDepth: (target, _, scene) => ScenePasses.of(scene).extra!.bindDepth(target),
  outlines(target, name, scene, { style, images: { sprite } }) {
    const coverage = cropResolutions.get(scene) === 0 ? undefined : readCoverage(sprite.texture).coverage;
    target.setFloatArray4(name, spriteOutlines(style.system, sprite, coverage));
  },
};

const addressMode = (repeats?: boolean): number => (repeats ? Texture.WRAP_ADDRESSMODE : Texture.CLAMP_ADDRESSMODE);

/** `names` are the uniforms and textures that the shader has. */
export function bindDraw(target: Bindable, names: readonly string[], shader: DrawShader, draw: MeshDraw): void {
  const { mesh, style, images } = draw;
  target.setFloatArray4(valuesName, shader.floatsAt(style.isTimed ? draw.seconds : 0));
  for (const name of names) {
    const texture = images[name]?.texture;
    if (texture) {
      // Materials share textures, so each says at every draw whether it repeats them.
      const { repeats } = style.images[name];
      texture.wrapU = addressMode(style.repeats[0] || repeats?.[0]);
      texture.wrapV = addressMode(style.repeats[1] || repeats?.[1]);
      target.setTexture(name, texture);
    } else binders[name]?.(target, name, mesh.getScene(), draw);
  }
}
