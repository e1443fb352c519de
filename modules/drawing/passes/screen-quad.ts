import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { joinChunks, languageOf } from '../shader-sources';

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
  bind(effect: Effect): void;
}

/** A triangle that covers the view and ignores depth. Its shader gets `screenPoint`, from 0 to 1. */
export function createScreenQuad(name: string, scene: Scene, shader: ScreenShader): Mesh {
  const engine = scene.getEngine();
  const { fragmentSource, samplers, uniforms = [], blends = false } = shader;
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

  const mesh = new Mesh(name, scene);
  mesh.setVerticesData('position', [-1, -1, 0, 3, -1, 0, -1, 3, 0]);
  mesh.setIndices([0, 1, 2]);
  mesh.material = material;
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSerialize = mesh.doNotSyncBoundingInfo = true;
  mesh.isPickable = mesh.applyFog = false;
  mesh.onDisposeObservable.addOnce(() => material.dispose());
  return mesh;
}
