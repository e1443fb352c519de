/** Gives a shader what it reads of the draw and of the scene. */
import { type Camera, Color, Matrix4, type PerspectiveCamera, Plane, Vector3, Vector4 } from 'three';
import { slotName } from '../../../shaders/language/shader/texture-slots';
import { mostClipPlanes } from '../../../shaders/particle/scene';
import { memoized } from '../../base/memoized';
import { firstRowName, mostSlots, tableName, valuesName } from '../../compiler/draw-shader';
import { CameraMotion } from '../../runtime/camera-motion';
import type { Draw } from '../../runtime/draws/draw';
import { lightingCode } from './lighting-code';
import type { WrappedImage } from '../textures';
import type { View } from '../view';
import type { ParticleMaterial } from './materials';
import { isExponential, usesLogDepth } from './pass';

/** Records are in left-handed space. */
const mirror = new Matrix4().makeScale(1, 1, -1);
const mirroredView = new Matrix4();
const planes = new Float32Array(4 * mostClipPlanes);
const [plane, velocity, viewport, color] = [new Plane(), new Vector3(), new Vector4(), new Color()];
const motionOf = memoized<Camera, CameraMotion>(() => new CameraMotion());

/** `own` is the uniform's own vector, to fill and give back. */
type Binder = (view: View, own: Vector4, draw: Omit<Draw, 'call'>) => unknown;

/** By their names in `shaders/particle/scene.ts`. */
const binders: Record<string, Binder> = {
  view: ({ camera }) => mirroredView.multiplyMatrices(camera.matrixWorldInverse, mirror),
  projection: ({ camera }) => camera.projectionMatrix,
  viewSizeAndNear({ stage, camera }, own) {
    const { width, height } = stage.renderer.getCurrentViewport(viewport);
    return own.set(width, height, (camera as PerspectiveCamera).near ?? 0, 0);
  },
  planesInView({ stage, camera }) {
    planes.fill(0);
    stage.renderer.clippingPlanes.slice(0, mostClipPlanes).forEach((each, i) => {
      const { normal, constant } = plane.copy(each).applyMatrix4(camera.matrixWorldInverse).negate();
      planes.set([...normal, constant], 4 * i);
    });
    return planes;
  },
  logDepth: ({ stage, camera }, own) =>
    own.setX(usesLogDepth(stage.renderer, camera) ? Math.log2((camera as PerspectiveCamera).far + 1) : 0),
  fogShape({ stage: { scene } }, own) {
    const fog = scene.fog!;
    return isExponential(fog) ? own.set(1, 0, 1, fog.density) : own.set(0, fog.near, fog.far, 0);
  },
  fogColor({ stage, passes }, own) {
    stage.scene.fog!.color.getRGB(color, passes.scene.colorSpace);
    return own.set(color.r, color.g, color.b, 0);
  },
  sceneLights: (view, _, { emitter }) => lightingCode.code.lightTable(view, emitter),
  cameraVelocity({ stage: { effects }, camera }, own) {
    const place = velocity.setFromMatrixPosition(camera.matrixWorld);
    const { x, y, z } = motionOf(camera).follow(place, effects.frames, effects.unscaledSeconds);
    return own.set(x, y, z, 0).applyMatrix4(camera.matrixWorldInverse);
  },
  sceneDepth: (view) => view.extra!.sceneDepth,
  [tableName]: ({ stage }) => stage.table,
  [firstRowName]: (_, own, { firstRow }) => own.setX(firstRow),
  [valuesName]: (_, __, { values }) => values!.floats,
};

for (let slot = 0; slot < mostSlots; slot++)
  binders[slotName(slot)] = (_, __, { images }) => {
    const image = images[slot < images.length ? slot : 0];
    return (image.texture as WrappedImage).wrapped(image);
  };

const vectors: Record<string, Vector4> = {};

/** Leaves the uniforms that it does not know. A screen quad has no draw. */
export function bindUniforms(material: ParticleMaterial, view: View, draw?: Omit<Draw, 'call'>): void {
  const { names, uniforms } = material;
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (binders[name]) uniforms[name].value = binders[name](view, (vectors[name] ??= new Vector4()), draw!);
  }
  material.uniformsNeedUpdate = true;
}
