import { bindLinear, type Feature } from './feature';

export const blend: Feature = {
  chunks: ['particle/shading/blend'],
  uniforms: ['materialTint', 'alphaCutoff'],
  defines: ({ mesh, settings }) => ({
    [`BLEND_${settings.blend.toUpperCase()}`]: true,
    // Babylon's own materials go by the same flag: linear for a later pass to encode, or else sRGB at once.
    GAMMA_TARGET: !mesh.getScene().imageProcessingConfiguration.applyByPostProcess,
  }),
  bind(effect, { settings }) {
    bindLinear(effect, 'materialTint', settings.tint, settings.intensity);
    effect.setFloat('alphaCutoff', settings.alphaCutoff);
  },
};
