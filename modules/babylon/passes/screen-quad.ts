import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { joinChunks, languageOf } from '../shader-sources';
import { PassMesh } from './pass-mesh';

export function passShader(engine: AbstractEngine, ...names: string[]): string {
  return joinChunks(
    engine,
    names.map((name) => `passes/${name}`),
  );
}

export interface ScreenShader {
  readonly fragmentSource: string;
  readonly samplers?: string[];
  readonly uniforms?: string[];
  /** Blends premultiplied colour over the target, where it would otherwise replace it. */
  readonly blends?: boolean;
  /** Makes it one of the scene's meshes, drawn while this holds. Otherwise no render list but Kunai's own can find it. */
  readonly inScene?: () => boolean;
  bind(effect: Effect): void;
}

/** A triangle that covers the view and ignores depth. Its shader gets `screenPoint`, from 0 to 1. */
export function createScreenQuad(name: string, scene: Scene, shader: ScreenShader): PassMesh {
  const engine = scene.getEngine();
  const { fragmentSource, samplers, uniforms = [], blends = false, inScene } = shader;
  const material = new ShaderMaterial(
    name,
    scene,
    { vertexSource: passShader(engine, 'screen.vertex'), fragmentSource },
    {
      attributes: ['position'],
      uniforms,
      samplers: samplers ?? [],
      needAlphaBlending: blends,
      useClipPlane: false,
      shaderLanguage: languageOf(engine),
    },
  );
  material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  material.depthFunction = Constants.ALWAYS;
  material.disableDepthWrite = true;
  material.backFaceCulling = false;
  material.onBindObservable.add(() => shader.bind(material.getEffect()));

  const mesh = new PassMesh(name, scene, inScene ?? (() => true));
  mesh.setVerticesData('position', [-1, -1, 0, 3, -1, 0, -1, 3, 0]);
  mesh.setIndices([0, 1, 2]);
  mesh.material = material;
  mesh.doNotSyncBoundingInfo = true;
  mesh.applyFog = false;
  mesh.onDisposeObservable.addOnce(() => material.dispose());
  if (inScene) return mesh;
  mesh.layerMask = 0;
  scene.removeMesh(mesh);
  const disposal = scene.onDisposeObservable.add(() => mesh.dispose());
  mesh.onDisposeObservable.addOnce(() => disposal.remove(true));
  return mesh;
}
