import { type AnimationClip, AnimationMixer, type Object3D } from 'three';

/** Sets the objects under a root to a moment of an animation. */
export class Animator {
  private readonly mixer: AnimationMixer;
  private clip: AnimationClip | undefined = undefined;
  private seconds = NaN;

  constructor(root: Object3D) {
    this.mixer = new AnimationMixer(root);
  }

  /** Returns whether that is another moment than the last. */
  pose(clip: AnimationClip, seconds: number): boolean {
    if (clip === this.clip && seconds === this.seconds) return false;
    if (clip !== this.clip) this.mixer.stopAllAction();
    this.clip = clip;
    this.seconds = seconds;
    Object.assign(this.mixer.clipAction(clip).play(), { paused: true, time: seconds });
    this.mixer.update(0);
    return true;
  }
}
