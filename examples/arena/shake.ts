import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';

const metres = 0.14;
const seconds = 0.6;

/** Returns a function that shakes the camera, with a strength from 0 to 1. */
export function addShake(camera: TargetCamera): (strength: number) => void {
  const scene = camera.getScene();
  const rest = camera.position.clone();
  let [left, time] = [0, 0];
  scene.onBeforeRenderObservable.add(() => {
    const passed = scene.getEngine().getDeltaTime() / 1000;
    time += passed;
    left = Math.max(0, left - passed / seconds);
    const reach = metres * left;
    camera.position.set(rest.x + reach * Math.sin(71 * time), rest.y + reach * Math.cos(53 * time), rest.z);
  });
  return (strength) => void (left = Math.max(left, strength));
}
