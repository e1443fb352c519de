/** What both sets are made of: plain Babylon.js, with nothing of Kunai's. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import { Scene } from '@babylonjs/core/scene.js';

export const night = Color3.FromHexString('#111829');

/** Linear HDR, as in the editor, so that the effects look as they were made to. */
export function addBloom(camera: Camera, bloomWeight = 0.3): void {
  const scene = camera.getScene();
  const pipeline = new DefaultRenderingPipeline('picture', true, scene, [camera], false);
  Object.assign(pipeline, { fxaaEnabled: true, bloomEnabled: true, bloomThreshold: 0.9, bloomWeight });
  pipeline.prepare();
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
    vignetteEnabled: true,
  });
}

export function addNight(scene: Scene, fogStart: number, fogEnd: number): void {
  scene.clearColor = night.toLinearSpace().toColor4();
  Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogColor: night, fogStart, fogEnd });
  const sky = new HemisphericLight('sky', new Vector3(0, 1, -0.8), scene);
  Object.assign(sky, { diffuse: new Color3(0.55, 0.62, 0.85), specular: Color3.Black(), intensity: 0.6 });
}

export function placed(mesh: Mesh, x: number, y: number, z: number): Mesh {
  mesh.position.set(x, y, z);
  return mesh;
}

export function merged(parts: Mesh[], color: string): Mesh {
  const mesh = Mesh.MergeMeshes(parts, true, true)!;
  const paint = new StandardMaterial(color, mesh.getScene());
  // The fires and the sparks bring lights of their own.
  Object.assign(paint, {
    diffuseColor: Color3.FromHexString(color),
    specularColor: Color3.Black(),
    maxSimultaneousLights: 6,
  });
  return Object.assign(mesh, { material: paint, receiveShadows: true });
}

export function flagstones(columns: number, rows: number, side: number, nearest: number): Mesh[] {
  return Array.from({ length: columns * rows }, (_, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const shade = 0.75 + 0.25 * ((i * i * 0.618) % 1);
    const faceColors = Array(6).fill(new Color3(shade, shade, shade).toColor4());
    const stone = CreateBox('stone', { width: side - 0.04, height: 0.1, depth: side - 0.04, faceColors });
    return placed(stone, (column - columns / 2 + (row % 2) / 2) * side, -0.05, nearest + row * side);
  });
}

export function gate(z: number): Mesh[] {
  return [
    ...[-2.3, 2.3].map((x) => placed(CreateCylinder('post', { height: 3, diameter: 0.28 }), x, 1.5, z)),
    placed(CreateBox('beam', { width: 5.5, height: 0.16, depth: 0.16 }), 0, 2.5, z),
    placed(CreateBox('lintel', { width: 6.3, height: 0.2, depth: 0.4 }), 0, 3.05, z),
  ];
}
