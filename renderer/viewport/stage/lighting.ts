import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Rgb } from '../../../modules/fields/values';

const sunward = new Vector3(-0.25, 0.75, -0.6).normalize();

export interface Lights {
  /** The intensities of the two lights. */
  readonly sky: number;
  readonly sun: number;
  /** The sky light's colour from below. */
  readonly bounce: Rgb;
}

export const studioLights: Lights = { sky: 0.65, sun: 0.9, bounce: [0.3, 0.31, 0.36] };

/** What both lights together bring to a surface that faces up. */
export const lightOnFloor = ({ sky, sun }: Lights): number => sky + sun * sunward.y;

function castsShadow(mesh: AbstractMesh): boolean {
  const { material } = mesh;
  const isSolid =
    !material || (material.getClassName() !== 'ShaderMaterial' && !material.needAlphaBlendingForMesh(mesh));
  return isSolid && mesh.isVisible && mesh.isEnabled() && mesh.getTotalVertices() > 0 && !mesh.metadata?.castsNoShadow;
}

/** A sky light, and a sun in which every solid mesh casts a shadow. With no such mesh, shadows cost nothing. */
export function addLighting(scene: Scene): ShadowGenerator {
  const sky = new HemisphericLight('sky', Vector3.Up(), scene);
  sky.specular.set(0, 0, 0);
  const sun = new DirectionalLight('sun', sunward.negate(), scene);
  sun.position = sunward.scale(40);
  sun.shadowMinZ = 1;
  sun.shadowMaxZ = 80;
  sun.shadowEnabled = false;

  const shadows = new ShadowGenerator(1024, sun);
  shadows.usePercentageCloserFiltering = true;
  shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
  shadows.bias = 0.0005;
  shadows.normalBias = 0.01;
  setLights(shadows, studioLights);
  return shadows;
}

export function setLights(shadows: ShadowGenerator, lights: Lights): void {
  const sun = shadows.getLight();
  const sky = sun.getScene().getLightByName('sky') as HemisphericLight;
  sky.intensity = lights.sky;
  sky.groundColor.set(...lights.bounce);
  sun.intensity = lights.sun;
}

/** Call it before each frame, and before asking whether the scene is ready. */
export function gatherCasters(shadows: ShadowGenerator): void {
  const sun = shadows.getLight();
  const casters = sun.getScene().meshes.filter(castsShadow);
  shadows.getShadowMap()!.renderList = casters;
  sun.shadowEnabled = casters.length > 0 && sun.intensity > 0;
}
