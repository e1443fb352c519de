/** The set: plain Babylon.js, with nothing of Kunai's. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import { Scene } from '@babylonjs/core/scene.js';

const night = Color3.FromHexString('#111829');
const hearths = [new Vector3(-3.1, 0.62, 2.2), new Vector3(3.1, 0.62, 2.2)];

function addCamera(scene: Scene): void {
  const camera = new TargetCamera('camera', new Vector3(0, 2, -5.2), scene);
  camera.setTarget(new Vector3(0, 1.15, 0));
  Object.assign(camera, { fov: 0.66, minZ: 0.5, maxZ: 40 });
  // Linear HDR, as in the editor, so that the effects look as they were made to.
  const pipeline = new DefaultRenderingPipeline('picture', true, scene, [camera], false);
  Object.assign(pipeline, { fxaaEnabled: true, bloomEnabled: true, bloomThreshold: 0.9, bloomWeight: 0.3 });
  pipeline.prepare();
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
    vignetteEnabled: true,
  });
}

function addMoonlight(scene: Scene): ShadowGenerator {
  scene.clearColor = night.toLinearSpace().toColor4();
  Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogColor: night, fogStart: 5, fogEnd: 14 });
  const sky = new HemisphericLight('sky', new Vector3(0, 1, -0.8), scene);
  Object.assign(sky, { diffuse: new Color3(0.55, 0.62, 0.85), specular: Color3.Black(), intensity: 0.6 });
  const moon = new DirectionalLight('moon', new Vector3(0.5, -0.8, -0.6), scene);
  Object.assign(moon, { diffuse: new Color3(0.6, 0.72, 1), position: new Vector3(-5, 8, 9), intensity: 0.8 });
  Object.assign(moon, { shadowMinZ: 1, shadowMaxZ: 25, shadowFrustumSize: 12 });
  return Object.assign(new ShadowGenerator(1024, moon), { usePercentageCloserFiltering: true });
}

function placed(mesh: Mesh, x: number, y: number, z: number): Mesh {
  mesh.position.set(x, y, z);
  return mesh;
}

function merged(parts: Mesh[], color: string): Mesh {
  const mesh = Mesh.MergeMeshes(parts)!;
  const paint = new StandardMaterial(color, mesh.getScene());
  // The fires and the sparks bring lights of their own.
  Object.assign(paint, {
    diffuseColor: Color3.FromHexString(color),
    specularColor: Color3.Black(),
    maxSimultaneousLights: 6,
  });
  return Object.assign(mesh, { material: paint, receiveShadows: true });
}

function flagstones(): Mesh[] {
  const [columns, rows, side] = [21, 14, 1];
  return Array.from({ length: columns * rows }, (_, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const shade = 0.75 + 0.25 * ((i * i * 0.618) % 1);
    const faceColors = Array(6).fill(new Color3(shade, shade, shade).toColor4());
    const stone = CreateBox('stone', { width: side - 0.04, height: 0.1, depth: side - 0.04, faceColors });
    return placed(stone, (column - columns / 2 + (row % 2) / 2) * side, -0.05, (row - 3) * side);
  });
}

function gate(z: number): Mesh[] {
  return [
    ...[-2.3, 2.3].map((x) => placed(CreateCylinder('post', { height: 3, diameter: 0.28 }), x, 1.5, z)),
    placed(CreateBox('beam', { width: 5.5, height: 0.16, depth: 0.16 }), 0, 2.5, z),
    placed(CreateBox('lintel', { width: 6.3, height: 0.2, depth: 0.4 }), 0, 3.05, z),
  ];
}

function brazier({ x, y, z }: Vector3): Mesh[] {
  return [
    placed(
      CreateCylinder('bowl', { height: 0.22, diameterTop: 1.2, diameterBottom: 0.6, tessellation: 8 }),
      x,
      y - 0.11,
      z,
    ),
    placed(
      CreateCylinder('foot', { height: y - 0.2, diameterTop: 0.35, diameterBottom: 0.7, tessellation: 8 }),
      x,
      y / 2 - 0.1,
      z,
    ),
  ];
}

export function buildArena(scene: Scene): { shadows: ShadowGenerator; hearths: Vector3[] } {
  addCamera(scene);
  const shadows = addMoonlight(scene);
  merged(flagstones(), '#5d5f68');
  shadows.addShadowCaster(merged([3.6, 6].flatMap(gate), '#b5402a'));
  shadows.addShadowCaster(merged(hearths.flatMap(brazier), '#4b4a50'));
  return { shadows, hearths };
}
