import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { speedLimit, workload } from './workload';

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

export function limitSpeed(system: ParticleSystem | GPUParticleSystem) {
  system.addLimitVelocityGradient(0, speedLimit.limit);
  system.limitVelocityDamping = 1 - speedLimit.dampen;
}
