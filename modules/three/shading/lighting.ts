/** The scene's lights, as lit particles take them. */
import {
  type Camera,
  Color,
  type DirectionalLight,
  type HemisphereLight,
  type Light,
  type LightProbe,
  type Matrix4,
  type Scene,
  type SpotLight,
  Vector3,
} from 'three';
import { power, saturate, smoothstep } from '../../../shaders/language/math';
import { float, type Float } from '../../../shaders/language/scalars';
import { mostLights } from '../../../shaders/particle/scene';
import type { LightRay } from '../../../shaders/particle/shading';
import type { ParticleLight } from '../../runtime/adapter';

interface LitView {
  readonly stage: {
    readonly scene: Scene;
    readonly gameLights: readonly Light[];
    readonly particleLights: readonly ParticleLight[];
  };
  readonly camera: Camera;
}

const floatsPerLight = 16;
const [hemispheric, directional, point, spot] = [0, 1, 2, 3];
/** In place of a decay: the light is a particle's, and falls off as in any engine. */
const usualFalloff = -1;
/** What the first band of a light probe gives. */
const probeIrradiance = 0.886227;

/** As three's own materials have it. Row 2 ends in the decay, and row 3 holds the cosines of the cone and its penumbra. */
export function lightShare(usual: Float, { span, toLight, row }: LightRay): Float {
  const [decay, cone] = [row(2).w, row(3)];
  const squared = span.div(row(1).w).mul(span.div(row(1).w));
  const window = saturate(float(1).sub(squared.mul(squared)));
  const inCone = row(0)
    .w.greater(2.5)
    .select(smoothstep(cone.x, cone.y, toLight.dot(row(2).xyz).neg()), float(1));
  return decay.less(0).select(usual, window.mul(window).mul(inCone).div(power(span, decay).max(0.01)));
}

const table = new Float32Array(mostLights * floatsPerLight + 4);
const [place, other, emitter] = [new Vector3(), new Vector3(), new Vector3()];
const [ambient, color] = [new Color(), new Color()];

const placeOf = (light: Light | ParticleLight, into: Vector3): Vector3 =>
  'isLight' in light ? into.setFromMatrixPosition(light.matrixWorld) : into.fromArray(light.position);

const isPlaced = (light: Light | ParticleLight): boolean => !('isLight' in light) || 'decay' in light;

function write(light: Light | ParticleLight, view: Matrix4, at: number): void {
  if (!('isLight' in light)) {
    placeOf(light, place).applyMatrix4(view).toArray(table, at);
    color
      .fromArray(light.color)
      .multiplyScalar(light.intensity)
      .toArray(table, at + 4);
    [table[at + 3], table[at + 7], table[at + 11]] = [point, light.range, usualFalloff];
    return;
  }
  const { target, distance, decay = 0, angle, penumbra } = light as SpotLight;
  const { groundColor } = light as HemisphereLight;
  const kind = groundColor ? hemispheric : !isPlaced(light) ? directional : target ? spot : point;
  placeOf(light, place);
  other.copy(place);
  if (target) other.sub(emitter.setFromMatrixPosition((light as DirectionalLight).target.matrixWorld));
  other.transformDirection(view);
  (kind > directional ? place.applyMatrix4(view) : other).toArray(table, at);
  // A diffuse surface gives back 1 / π of the light on it.
  color
    .copy(light.color)
    .multiplyScalar(light.intensity / Math.PI)
    .toArray(table, at + 4);
  [table[at + 3], table[at + 7], table[at + 11]] = [kind, distance || 1e30, decay];
  if (kind === hemispheric)
    color
      .copy(groundColor)
      .multiplyScalar(light.intensity / Math.PI)
      .toArray(table, at + 8);
  if (kind !== spot) return;
  other.negate().toArray(table, at + 8);
  table[at + 12] = Math.cos(angle);
  table[at + 13] = Math.cos(angle * (1 - penumbra)) + 1e-6;
}

/** Says whether it is the same from all sides, and if so adds it to `ambient`. */
function addAmbient(light: Light): boolean {
  const { sh } = light as LightProbe;
  if (sh) color.setFromVector3(sh.coefficients[0]).multiplyScalar(probeIrradiance);
  else if ('isAmbientLight' in light) color.copy(light.color);
  else return false;
  ambient.add(color.multiplyScalar(light.intensity / Math.PI));
  return true;
}

/** The shader's `lights`: all ambient light as one, then lights with no place, and then the nearest to the emitter. */
export function lightTable({ stage, camera }: LitView, [x, y, z]: Float64Array): Float32Array {
  const { environment, environmentIntensity } = stage.scene;
  ambient.setScalar(environment ? environmentIntensity : 0);
  emitter.set(x, y, -z);
  const distance = (light: Light | ParticleLight): number =>
    isPlaced(light) ? placeOf(light, place).distanceTo(emitter) : -1;
  const lights = [
    ...stage.gameLights.filter((light) => !addAmbient(light) && !('isRectAreaLight' in light)),
    ...stage.particleLights,
  ]
    .filter(({ intensity }) => intensity > 0)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, mostLights - 1);
  table.fill(0);
  ambient.toArray(table, 4);
  ambient.toArray(table, 8);
  lights.forEach((light, i) => write(light, camera.matrixWorldInverse, (i + 1) * floatsPerLight));
  table[mostLights * floatsPerLight] = lights.length + 1;
  return table;
}
