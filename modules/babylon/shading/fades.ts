import { ScenePasses } from '../passes/scene-passes';
import { inUse } from '../../stack/material-fields';
import type { Feature } from './feature';

export const sceneDepth: Feature = {
  chunks: ['particle/shading/scene-depth'],
  uniforms: ['softDistance'],
  samplers: ['sceneDepth'],
  defines: ({ settings, destination }) => ({
    SCENE_DEPTH: inUse(settings, 'softDistance') > 0 || destination !== 'scene',
    SOFT: inUse(settings, 'softDistance') > 0,
    OVERDRAW: destination === 'overdraw',
  }),
  bind(effect, { mesh, settings }) {
    ScenePasses.of(mesh.getScene()).bindDepth(effect);
    effect.setFloat('softDistance', settings.softDistance);
  },
};

export const cameraFade: Feature = {
  chunks: ['particle/shading/camera-fade'],
  uniforms: ['nearAndFade'],
  defines: ({ settings }) => ({ CAMERA_FADE: settings.cameraFade > 0 }),
  bind: (effect, { mesh, settings }) =>
    effect.setFloat2('nearAndFade', mesh.getScene().activeCamera!.minZ, settings.cameraFade),
};
