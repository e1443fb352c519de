/** What an engine tells the particle shaders about the camera and the scene. Points and directions are in view space. */
import { native, Texture, uniform, uniformMatrix, uniformTable } from '../language/shader/inputs';
import { sign } from '../language/math';
import type { Float } from '../language/scalars';
import { transform, type Vec2, vec3, type Vec3, type Vec4 } from '../language/vectors';

export const view = uniformMatrix('view');
export const projection = uniformMatrix('projection');
/** The target's width and height in pixels, and the distance to the near plane. */
export const viewport = uniform('viewSizeAndNear');
/** Where one draw serves two eyes, the view is the left eye's. This takes its points to the right eye's clip space. */
export const rightProjection = uniformMatrix('rightProjection');
/** How far right of the left eye the right one is. */
export const eyesApart = (): Float => rightProjection[3].x.div(rightProjection[0].x).neg();
/** A target other than the scene's takes a draw for each eye: 0 for the left, and 1 for the right. */
export const eyeInTurn = uniform('eyeInTurn').x;
export const mostClipPlanes = 6;
/** Those that the scene lacks are 0. */
export const clipPlanes = uniformTable('planesInView', mostClipPlanes);
/** Above 0, the depth buffer holds log2(1 + metres) divided by this. */
export const logDepth = uniform('logDepth').x;
/** Metres along the view axis, for each pixel of the target. */
const sceneDepth = new Texture('sceneDepth');

/** The mode (1 exponential, 2 its square, 3 linear), start, end and density. */
export const fogShape = uniform('fogShape');
/** sRGB. */
export const fogColor = uniform('fogColor');

export const mostLights = 8;
/**
 * Four rows a light, and then their count. The first row's w is its kind: 0 hemispheric, 1 directional, 2 point, 3 spot.
 *   0: where it is, or the way to it   1: colour, and range
 *   2: ground colour, or a spot's axis   3: a spot's least cosine, and its exponent
 */
export const lights = uniformTable('sceneLights', 4 * mostLights + 1);

/** 1 in perspective, and 0 in an orthographic view. */
export const perspective = projection[2].w.abs();

export function pointInView(point: Vec3): Vec3 {
  return transform(view, point, 1).xyz;
}

export function directionInView(direction: Vec3): Vec3 {
  return transform(view, direction, 0).xyz;
}

export function projected(point: Vec3): Vec4 {
  return transform(projection, point, 1);
}

/** The scene's exposure, tone mapping and grading, from sRGB to sRGB. */
export function processImage(color: Vec3, pixel: Vec2): Vec3 {
  return color.withNodes(native('processImage', 3, [color, pixel]));
}

export function unitOr(direction: Vec3, otherwise: Vec3): Vec3 {
  return direction.dot(direction).greater(1e-12).select(direction.unit(), otherwise);
}

/** The line of sight through a point, on the side of +Z in a scene of either hand. */
export function sightThrough(point: Vec3): Vec3 {
  return unitOr(point.mul(sign(point.z).mul(perspective)), vec3(0, 0, 1));
}

/** Of the solid scene, at a point of the screen from 0 to 1. */
export function depthAt(point: Vec2): Float {
  const size = sceneDepth.size();
  return sceneDepth.load(point.mul(size).max(0).min(size.sub(1))).x;
}
