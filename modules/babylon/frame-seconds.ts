import type { Scene } from '@babylonjs/core/scene.js';

/** As Babylon's own animations take it, with `useConstantAnimationDeltaTime`. */
const constantMilliseconds = 16;

export function frameSeconds(scene: Scene): number {
  return (scene.useConstantAnimationDeltaTime ? constantMilliseconds : scene.getEngine().getDeltaTime()) / 1000;
}
