import type { Feature } from './feature';

/** Babylon defines it, for each pass in which the scene has a `clipPlane`, as in a mirror. */
export const clipPlane: Feature = {
  chunks: ['particle/shading/clip-plane'],
  uniforms: ['planeInView'],
  bind(effect, { mesh }) {
    const scene = mesh.getScene();
    const plane = scene.clipPlane?.transform(scene.getViewMatrix());
    if (plane) effect.setFloat4('planeInView', plane.normal.x, plane.normal.y, plane.normal.z, plane.d);
  },
};
