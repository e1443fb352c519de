import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { System } from '../prefab/effect';
import { joinChunks, languageOf } from './shader-sources';

const files = import.meta.glob<string>(['../../shaders/srgb.*', '../../shaders/particle/**'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** What makes the geometry. It hands the fragment stage `texturePoint` and a linear `particleColor`. */
export interface VertexStage {
  /** By path under `shaders/`, with no extension. They can call the functions of `srgb`. */
  readonly chunks: readonly string[];
  readonly attributes: readonly string[];
  /** Besides `view` and `projection`. */
  readonly uniforms?: readonly string[];
}

export type MaterialSettings = Omit<System['material'], 'enabled'>;

/** Shades any kind of particle geometry. */
export class ParticleMaterial extends ShaderMaterial {
  constructor(scene: Scene, { chunks, attributes, uniforms = [] }: VertexStage) {
    const engine = scene.getEngine();
    const sources = {
      vertexSource: joinChunks(files, engine, 'srgb', ...chunks),
      fragmentSource: joinChunks(files, engine, 'srgb', 'particle/sheet', 'particle/particle.fragment'),
    };
    super('kunai particles', scene, sources, {
      attributes: [...attributes],
      uniforms: ['view', 'projection', 'intensity', ...uniforms],
      samplers: ['sprite'],
      needAlphaBlending: true,
      useClipPlane: false,
      shaderLanguage: languageOf(engine),
    });
    this.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    this.backFaceCulling = false;
    this.disableDepthWrite = true;
  }

  apply(material: MaterialSettings, sprite: Texture): void {
    this.setTexture('sprite', sprite);
    this.setFloat('intensity', material.intensity);
    this.setFeature('ADDITIVE', material.blend === 'additive');
    // Babylon's own materials go by the same flag: linear for a later pass to encode, or else sRGB at once.
    this.setFeature('GAMMA_TARGET', !this.getScene().imageProcessingConfiguration.applyByPostProcess);
  }

  setFeature(name: string, on: boolean): void {
    const { defines } = this.options;
    if (on && !defines.includes(name)) defines.push(name);
    if (!on && defines.includes(name)) defines.splice(defines.indexOf(name), 1);
  }
}
