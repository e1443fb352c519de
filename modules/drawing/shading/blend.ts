import { srgbToLinear } from '../../fields/color-spaces';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Rgba } from '../../fields/values';
import type { Feature } from './feature';

/** Babylon's own materials go by the same flag: linear for a later pass to encode, or else sRGB at once. */
export function isGammaScene(scene: Scene): boolean {
  return !scene.imageProcessingConfiguration.applyByPostProcess;
}

export function bindLinear(effect: Effect, uniform: string, [red, green, blue, alpha]: Rgba, gain = 1): void {
  effect.setFloat4(uniform, srgbToLinear(red) * gain, srgbToLinear(green) * gain, srgbToLinear(blue) * gain, alpha);
}

export const blend: Feature = {
  chunks: ['particle/shading/blend'],
  uniforms: ['materialTint', 'alphaCutoff'],
  defines: ({ mesh, settings }) => ({
    [`BLEND_${settings.blend.toUpperCase()}`]: true,
    GAMMA_TARGET: isGammaScene(mesh.getScene()),
  }),
  bind(effect, { settings }) {
    bindLinear(effect, 'materialTint', settings.tint, settings.intensity);
    effect.setFloat('alphaCutoff', settings.alphaCutoff);
  },
};
