import type { Effect as Shader } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { retainShader } from '../internals';

/** Babylon frees a shader with the last mesh that uses it, so each dissolve would compile again what the one before had. */
export class KeptShaders {
  private readonly shaders = new Set<Shader>();

  /** Keeps every shader that the material gets from now on. */
  watch(material: Material): void {
    material.onEffectCreatedObservable.add(({ effect }) => this.keep(effect));
  }

  keep(shader: Shader): void {
    if (!this.shaders.has(shader)) retainShader(shader);
    this.shaders.add(shader);
  }

  release(): void {
    for (const shader of this.shaders) shader.dispose();
    this.shaders.clear();
  }
}
