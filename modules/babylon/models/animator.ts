import type { Animation } from '@babylonjs/core/Animations/animation.js';
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import { Quaternion, type Vector3 } from '@babylonjs/core/Maths/math.vector.js';

type Value = Vector3 | Quaternion | number;

interface Track {
  readonly animation: Animation;
  /** A node, a bone or a morph target. */
  readonly target: Record<string, Value | null>;
  readonly restValue: Value;
}

const shapingProperties = ['position', 'rotationQuaternion', 'scaling', 'influence'];

function tracksOf(group: AnimationGroup): Track[] {
  return group.targetedAnimations
    .filter(({ animation }) => shapingProperties.includes(animation.targetProperty) && animation.getKeys().length > 0)
    .map(({ animation, target }) => {
      // A node has no quaternion until it is given one.
      const value: Value = target[animation.targetProperty] ?? Quaternion.FromEulerVector(target.rotation);
      return { animation, target, restValue: typeof value === 'number' ? value : value.clone() };
    });
}

function reset(tracks: readonly Track[]): void {
  for (const { animation, target, restValue } of tracks) target[animation.targetProperty] = restValue;
}

/** Sets a scene's nodes to a moment of an animation. Babylon's own player is left out: it follows the wall clock. */
export class Animator {
  private readonly tracks: Map<AnimationGroup, Track[]>;
  private moved: readonly Track[] = [];
  private seconds = NaN;

  constructor(groups: readonly AnimationGroup[]) {
    this.tracks = new Map(groups.map((group) => [group, tracksOf(group)]));
    // Setting a value back can round it, so every pose starts from values that have been set back.
    for (const tracks of this.tracks.values()) reset(tracks);
  }

  secondsOf(group: AnimationGroup): number {
    const seconds = (group.to - group.from) / group.targetedAnimations[0]?.animation.framePerSecond;
    return Number.isFinite(seconds) ? Math.max(seconds, 0) : 0;
  }

  /** Returns whether that is another moment than the last. */
  pose(group: AnimationGroup, seconds: number): boolean {
    const tracks = this.tracks.get(group)!;
    if (tracks === this.moved && seconds === this.seconds) return false;
    if (tracks !== this.moved) reset(this.moved);
    this.moved = tracks;
    this.seconds = seconds;
    for (const { animation, target } of tracks) {
      target[animation.targetProperty] = animation.evaluate(group.from + seconds * animation.framePerSecond);
    }
    return true;
  }
}
