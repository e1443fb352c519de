import { dissolves, type MaterialSettings } from '../../stack/material-fields';
import { bindImage, bindLinear, type Feature } from './feature';

/** As `dissolveShape` in the shader. Each runs from 0 to 1 over the texture; a sphere, over the circle inside it. */
function shapeTerms({
  shape,
  direction: [x, y],
  invert,
}: MaterialSettings['dissolve']): [number, number, number, number] {
  if (shape === 'sphere') return invert ? [0, 0, -2, 1] : [0, 0, 2, 0];
  const span = Math.abs(x) + Math.abs(y);
  return span > 0 ? [x / span, y / span, 0, 0.5] : [0, 1, 0, 0.5];
}

export const dissolve: Feature = {
  chunks: ['dissolve/noise', 'dissolve/edge', 'particle/shading/dissolve'],
  uniforms: ['edgeColor', 'glowColor', 'dissolveLook', 'dissolveShape'],
  samplers: ['noiseImage'],
  defines: ({ settings, images }) => ({
    DISSOLVE: dissolves(settings),
    DISSOLVE_SHAPE: dissolves(settings) && settings.dissolve.shape !== 'noise',
    DISSOLVE_TEXTURE: !!images.noise,
  }),
  bind(effect, { settings, images, repeats }) {
    const { edgeColor, glowColor, edgeWidth, glowWidth, noiseScale, noiseStrength } = settings.dissolve;
    bindLinear(effect, 'edgeColor', edgeColor);
    bindLinear(effect, 'glowColor', glowColor);
    effect.setFloat4('dissolveLook', edgeWidth, glowWidth, noiseScale, noiseStrength);
    effect.setFloat4('dissolveShape', ...shapeTerms(settings.dissolve));
    if (images.noise) bindImage(effect, 'noiseImage', images.noise.texture, repeats);
  },
};
