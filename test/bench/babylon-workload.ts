import { Color4, Vector3, type GPUParticleSystem, ParticleSystem, RawTexture, type Scene } from '@babylonjs/core';
import { workload } from './workload';

/** Gives one of Babylon's own particle systems the workload, at one fixed step a frame. */
export function configureBabylon(system: ParticleSystem | GPUParticleSystem, scene: Scene, count: number) {
  scene.useConstantAnimationDeltaTime = true;
  scene.getAnimationRatio = () => 1;
  system.particleTexture = RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene, false);
  system.emitter = Vector3.Zero();
  system.createSphereEmitter(workload.radius);
  system.updateSpeed = workload.step;
  system.emitRate = count / workload.lifetime;
  system.minLifeTime = system.maxLifeTime = workload.lifetime;
  system.minEmitPower = system.maxEmitPower = workload.speed;
  system.gravity = new Vector3(0, -workload.gravity, 0);
  system.addColorGradient(0, new Color4(1, 1, 1, 1)).addColorGradient(1, new Color4(1, 0.3, 0, 0));
  system.addSizeGradient(0, workload.size).addSizeGradient(1, workload.size * workload.endSize);
  system.blendMode = ParticleSystem.BLENDMODE_ADD;
  system.start();
}
