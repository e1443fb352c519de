import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Vector2 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { System } from '../prefab/effect';
import { joinChunks, languageOf } from './shader-sources';

const files = import.meta.glob<string>(['../../shaders/srgb.*', '../../shaders/particle/*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

export class ParticleMaterial extends ShaderMaterial {
  private readonly screenSizeRange = new Vector2();

  constructor(scene: Scene) {
    const engine = scene.getEngine();
    const sources = {
      vertexSource: joinChunks(files, engine, 'srgb', 'particle/billboard.vertex'),
      fragmentSource: joinChunks(files, engine, 'srgb', 'particle/particle.fragment'),
    };
    super('kunai particles', scene, sources, {
      attributes: ['position', 'centerAndRoll', 'size', 'tint'],
      uniforms: ['view', 'projection', 'screenSizeRange', 'intensity'],
      samplers: ['sprite'],
      needAlphaBlending: true,
      useClipPlane: false,
      shaderLanguage: languageOf(engine),
    });
    this.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    this.backFaceCulling = false;
    this.disableDepthWrite = true;
  }

  apply({ material, renderer }: System, sprite: Texture): void {
    this.setTexture('sprite', sprite);
    this.setFloat('intensity', material.intensity);
    this.setVector2('screenSizeRange', this.screenSizeRange.set(renderer.minParticleSize, renderer.maxParticleSize));
    this.setFeature('ADDITIVE', material.blend === 'additive');
    // Babylon's own materials go by the same flag: linear for a later pass to encode, or else sRGB at once.
    this.setFeature('GAMMA_TARGET', !this.getScene().imageProcessingConfiguration.applyByPostProcess);
  }

  private setFeature(name: string, on: boolean): void {
    const { defines } = this.options;
    if (on && !defines.includes(name)) defines.push(name);
    if (!on && defines.includes(name)) defines.splice(defines.indexOf(name), 1);
  }
}
