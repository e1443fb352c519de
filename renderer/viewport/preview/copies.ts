import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Vector3 as Point } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { describeView } from '../../../modules/babylon/cameras';
import { SceneAdapter } from '../../../modules/babylon/scene-adapter';
import { editorWorld } from '../../../modules/authoring/editor-world';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { memoized } from '../../../modules/base/memoized';
import type { Vector3 } from '../../../modules/fields/values';
import { type Backend, type Effect, mapSystems } from '../../../modules/format/effect';
import { defaultOrbit } from '../../../modules/protocol/view-settings';
import type { EffectFiles } from '../../../modules/runtime/prefab/effect-files';
import { stepsIn } from '../../../modules/simulation/clock';
import type { WorldInput } from '../../../modules/stack/world';
import type { PathPose } from './preview-path';

/** Within what the runtime allows a frame. */
const longestFrameSeconds = 0.2;
const millisecondsPerTurn = 20;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** On the ground, as a sunflower sets its seeds: evenly and in no rows. The first is the middle. */
export function spiralPlaces(count: number, spacing: number): Vector3[] {
  return Array.from({ length: count }, (_, i) => {
    const radius = i && spacing * Math.sqrt((i + 2) / Math.PI);
    return [radius * Math.cos(i * goldenAngle), 0, radius * Math.sin(i * goldenAngle)];
  });
}

/** From the vertical. Seen from lower down, many instances would hide each other. */
export const overviewAngle = Math.PI / 3;

/** Gives a scene that is never drawn a view of such a spiral, since what shares a draw depends on the view. */
export function lookOver(scene: Scene, count: number, spacing: number): void {
  const distance = 2 * spacing * Math.sqrt(count + 2);
  scene.activeCamera?.dispose();
  scene.activeCamera = new ArcRotateCamera('overview', defaultOrbit[0], overviewAngle, distance, Point.Zero(), scene);
  scene.skipFrustumClipping = true;
  scene.updateTransformMatrix(true);
}

/** A copy never sleeps or removes itself, and has no prewarm, which a thousand could not afford. */
const asCopy = memoized((effect: Effect): Effect =>
  mapSystems(effect, (system) => ({
    ...system,
    main: { ...system.main, prewarm: false, stopAction: 'none', cullingMode: 'alwaysSimulate' },
  })),
);

export interface CopyOptions extends EffectFiles {
  readonly backend: Backend | undefined;
  readonly world?: WorldInput;
}

/**
 * Instances of one effect, each with its own seed, that the scene's frame steps together as it does a game's. They
 * stand still in every frame but those that `advance` runs.
 */
export class Copies {
  readonly instances: ToolInstance[] = [];
  /** Where the whole formation is at a time. */
  poseAt?: (seconds: number) => PathPose;
  /** How many the scene had in the last frame that `advance` ran. */
  draws = 0;
  private seconds = 0;
  private isDisposed = false;

  constructor(
    public effect: Effect,
    private readonly places: readonly Vector3[],
    private readonly scene: Scene,
  ) {}

  get steps(): number {
    return stepsIn(this.seconds, this.effect.step);
  }

  get alive(): number {
    return this.instances.reduce((sum, { alive }) => sum + alive, 0);
  }

  set visible(visible: boolean) {
    for (const instance of this.instances) instance.visible = visible;
  }

  /** They start hidden, and are made in turns, so that the window answers. */
  async create(options: CopyOptions): Promise<void> {
    let resumedAt = performance.now();
    for (const [i, place] of this.places.entries()) {
      if (this.isDisposed) return;
      const instance = new ToolInstance(this.effectOf(i), this.scene, { world: editorWorld, ...options });
      instance.root.position.fromArray(place);
      Object.assign(instance, { speed: 0, visible: false });
      this.instances.push(instance);
      if (performance.now() - resumedAt < millisecondsPerTurn) continue;
      await new Promise((resume) => setTimeout(resume));
      resumedAt = performance.now();
    }
    await this.instances[0]?.tuneFor(this.instances.length);
  }

  async whenReady(): Promise<void> {
    await Promise.all(this.instances.map((instance) => instance.whenReady()));
  }

  update(effect: Effect): void {
    this.effect = effect;
    this.instances.forEach((instance, i) => instance.update(this.effectOf(i)));
  }

  restart(): void {
    this.moveTo(0);
    for (const instance of this.instances) instance.restart();
  }

  /** They keep no record, so going back is starting again. */
  seek(seconds: number): void {
    const { step } = this.effect;
    const steps = stepsIn(seconds, step);
    if (steps === 0 || steps < this.steps) this.restart();
    this.advance(steps * step - this.seconds);
  }

  /** Runs frames of the scene, up to where it would draw. `measure` is given just those frames to run. */
  advance(seconds: number, measure = (frames: () => void): void => frames(), frameSeconds = Infinity): void {
    const { effects } = SceneAdapter.of(this.scene);
    if (seconds <= 0) return;
    for (const instance of this.instances) instance.speed = 1;
    measure(() => {
      const frames = Math.max(Math.ceil(seconds / Math.min(frameSeconds, longestFrameSeconds) - 1e-6), 1);
      for (let i = 0; i < frames; i++) {
        this.moveTo(this.seconds + seconds / frames);
        this.draws = effects.drawsFor(describeView(this.scene), seconds / frames).length;
      }
    });
    for (const instance of this.instances) instance.speed = 0;
  }

  dispose(): void {
    this.isDisposed = true;
    for (const instance of this.instances.splice(0)) instance.dispose();
  }

  private effectOf(index: number): Effect {
    return { ...asCopy(this.effect), seed: (this.effect.seed + 1 + index) >>> 0 };
  }

  private moveTo(seconds: number): void {
    const pose = this.poseAt?.(seconds);
    this.seconds = seconds;
    if (!pose) return;
    this.instances.forEach(({ root }, i) => {
      root.position.fromArray(this.places[i]).addInPlaceFromFloats(...pose.position);
      root.rotation.y = pose.heading;
    });
  }
}
