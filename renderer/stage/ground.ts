import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { languageOf } from '../../modules/drawing/shader-sources';
import { stageShader } from './stage-shaders';

/** A floor at y = 0 with a line every metre, which fades into the (linear) background. */
export function addGround(camera: ArcRotateCamera, background: Color3): void {
  const scene = camera.getScene();
  const engine = scene.getEngine();
  const sources = {
    vertexSource: stageShader(engine, 'ground.vertex'),
    fragmentSource: stageShader(engine, 'ground.fragment'),
  };
  const material = new ShaderMaterial('ground', scene, sources, {
    attributes: ['position'],
    uniforms: ['world', 'viewProjection', 'background', 'reach'],
    shaderLanguage: languageOf(engine),
  });
  material.setColor3('background', background);
  const ground = CreateGround('ground', { width: 2, height: 2 }, scene);
  ground.material = material;
  scene.onBeforeRenderObservable.add(() => {
    const reach = 8 + 2 * (camera.radius + camera.target.length());
    ground.scaling.setAll(reach);
    material.setFloat('reach', reach);
  });
}
