import type { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { mostLights } from '../../../shaders/particle/scene';

const floatsPerLight = 16;
const kinds = [
  Light.LIGHTTYPEID_HEMISPHERICLIGHT,
  Light.LIGHTTYPEID_DIRECTIONALLIGHT,
  Light.LIGHTTYPEID_POINTLIGHT,
  Light.LIGHTTYPEID_SPOTLIGHT,
];
const [hemispheric, directional, , spot] = kinds.keys();

const kindOf = (light: Light): number => kinds.indexOf(light.getTypeID());

/** In the world. */
function placeOf(light: Light): Vector3 {
  const { position } = light as ShadowLight;
  return light.parent ? Vector3.TransformCoordinates(position, light.parent.getWorldMatrix()) : position;
}

function directionOf(light: Light, view: Matrix): Vector3 {
  const toView = light.parent?.getWorldMatrix().multiply(view) ?? view;
  return Vector3.TransformNormal((light as ShadowLight).direction, toView).normalize();
}

/** Lights with no place come first, and then the nearest to the emitter. */
function chosenLights(mesh: Mesh, ofParticles: readonly Light[]): Light[] {
  const distance = (light: Light): number =>
    kindOf(light) <= directional ? -1 : Vector3.Distance(placeOf(light), mesh.position);
  return [...mesh.lightSources, ...ofParticles]
    .filter((light) => light.intensity > 0 && kindOf(light) >= 0)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, mostLights);
}

function write(light: Light, view: Matrix, floats: Float32Array): void {
  const kind = kindOf(light);
  if (kind > directional) Vector3.TransformCoordinates(placeOf(light), view).toArray(floats);
  else
    directionOf(light, view)
      .scaleInPlace(kind === directional ? -1 : 1)
      .toArray(floats);
  floats[3] = kind;
  light.diffuse.scale(light.getScaledIntensity()).toArray(floats, 4);
  // The default range is more than a 32-bit float holds.
  floats[7] = Math.min(light.range, 1e30);
  if (kind === hemispheric) (light as HemisphericLight).groundColor.scale(light.intensity).toArray(floats, 8);
  if (kind !== spot) return;
  directionOf(light, view).toArray(floats, 8);
  floats.set([Math.cos((light as SpotLight).angle / 2), (light as SpotLight).exponent], 12);
}

/** The shader's `lights`. */
export function lightTable(mesh: Mesh, ofParticles: readonly Light[]): Float32Array {
  const lights = chosenLights(mesh, ofParticles);
  const floats = new Float32Array(mostLights * floatsPerLight + 4);
  lights.forEach((light, i) => write(light, mesh.getScene().getViewMatrix(), floats.subarray(i * floatsPerLight)));
  floats[mostLights * floatsPerLight] = lights.length;
  return floats;
}
