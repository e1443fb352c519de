import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import * as z from 'zod/mini';
import { validate } from '../fields/validate';
import { memoized } from '../base/memoized';
import { Budget } from '../simulation/budget';
import type { Pose } from '../base/pose';
import { Batcher } from './batching/batcher';
import { distanceFrom } from './locate';
import { hasOtherViews } from './other-views';
import { SceneLights } from './scene-lights';

/** What the scene asks of each instance in a frame, in this order. */
export interface Member {
  /** Only while there is a budget. */
  claimBudget(): void;
  tick(seconds: number): void;
  /** Once for each camera. */
  offer(): void;
}

/** After a stall the effects run late, where catching up could stall the next frame too. Their states stay the same. */
const longestFrameSeconds = 0.25;
/** As Babylon's own animations take it, with `useConstantAnimationDeltaTime`. */
const constantMilliseconds = 16;

/** A camera learns its place in the world only when its view is asked for. */
function freshDistance(camera: Camera, pose: Pose): number {
  camera.getViewMatrix();
  return distanceFrom(camera, pose);
}

/** Runs and draws all the effects of one scene. */
export class SceneEffects {
  static readonly of = memoized((scene: Scene) => new SceneEffects(scene));

  readonly members = new Set<Member>();
  readonly budget = new Budget();
  readonly batcher: Batcher;
  readonly lights: SceneLights;
  /** How many have begun. */
  frames = 0;
  /** Whether what the camera in hand does not see may be left out. */
  cullsByView = true;
  private frameId = -1;

  private constructor(readonly scene: Scene) {
    this.batcher = new Batcher(scene);
    this.lights = new SceneLights(scene);
    // Later than the game's own `onBeforeRender`, so that an effect does not trail its parent by a frame.
    scene.onBeforeActiveMeshesEvaluationObservable.add(() => this.onCamera());
    const watch = scene.onAfterRenderObservable.add(() => {
      if (!scene._activeMeshesFrozen || this.members.size === 0) return;
      Logger.Error("Kunai's effects stand still while the scene's active meshes are frozen.");
      watch.remove(true);
    });
  }

  /** To the nearest of the scene's active cameras. */
  distanceTo(pose: Pose): number {
    const { activeCamera, activeCameras } = this.scene;
    if (!activeCameras?.length) return activeCamera ? freshDistance(activeCamera, pose) : 0;
    let nearest = Infinity;
    for (let i = 0; i < activeCameras.length; i++) nearest = Math.min(nearest, freshDistance(activeCameras[i], pose));
    return nearest;
  }

  private onCamera(): void {
    this.cullsByView = !this.scene.skipFrustumClipping && !hasOtherViews(this.scene);
    if (this.frameId !== this.scene.getFrameId()) this.runFrame();
    else for (const member of this.members) member.offer();
    this.lights.shine();
    this.batcher.draw();
  }

  private runFrame(): void {
    const { scene } = this;
    this.frameId = scene.getFrameId();
    const milliseconds = scene.useConstantAnimationDeltaTime ? constantMilliseconds : scene.getEngine().getDeltaTime();
    this.frames++;
    const seconds = Math.min(Math.max((milliseconds / 1000) * scene.animationTimeScale, 0), longestFrameSeconds);
    this.batcher.beginFrame();
    if (this.budget.isOn) for (const member of this.members) member.claimBudget();
    this.budget.allot(seconds);
    // In one go, while the instance is still in the processor's cache.
    this.members.forEach((member) => {
      member.tick(seconds);
      member.offer();
    });
  }
}

const budgetSchema = z.union([z.int().check(z.gte(0)), z.literal(Infinity)], 'a whole number or Infinity');

/** Thins the emission of all effects in a scene alike, to keep their particles within a number. `Infinity` lifts it. */
export function setParticleBudget(scene: Scene, particles: number): void {
  SceneEffects.of(scene).budget.limitTo(validate(budgetSchema, particles, ['particleBudget']));
}
