import { bindImage, type Feature } from './feature';

export const distortion: Feature = {
  chunks: ['particle/shading/distortion'],
  uniforms: ['bendReach', 'bendMotion'],
  samplers: ['bendImage'],
  defines: ({ settings, images }) => ({
    DISTORTION: settings.blend === 'distortion',
    DISTORTION_TEXTURE: !!images.normals,
  }),
  bind(effect, { mesh, settings, images, seconds, repeats }) {
    const { distortionStrength: strength, distortionScroll: scroll, distortionScale, distortionSpeed } = settings;
    const { m: projection } = mesh.getScene().getProjectionMatrix();
    const [x, y] = scroll.map((speed) => speed * seconds);
    effect.setFloat2('bendReach', (strength * projection[0]) / 2, (strength * projection[5]) / 2);
    effect.setFloat4('bendMotion', x, y, distortionScale, distortionSpeed * seconds);
    const wraps = scroll.map((speed, axis) => speed !== 0 || repeats[axis]);
    if (images.normals) bindImage(effect, 'bendImage', images.normals.texture, wraps);
  },
};
