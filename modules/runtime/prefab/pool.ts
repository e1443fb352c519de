import type { Effect } from '../../format/effect';
import { EffectError } from '../../base/effect-error';
import type { InstanceOptions } from '../api';
import { LiveInstance } from '../instance/live-instance';
import type { SceneEffects } from '../scene-effects';
import type { EffectFiles } from './effect-files';

/** All of one prefab's instances, and which of them wait to be spawned. */
export class Pool {
  readonly idle: LiveInstance[] = [];
  readonly all = new Set<LiveInstance>();
  isDisposed = false;

  constructor(
    /** The dev server replaces it when its file is saved. */
    public effect: Effect,
    private readonly effects: SceneEffects,
    readonly files: Required<EffectFiles>,
  ) {}

  /** One that the game keeps. */
  create(options: InstanceOptions, recycle?: (instance: LiveInstance) => void): LiveInstance {
    const { effect, effects, all, idle } = this;
    if (this.isDisposed || effects.adapter.isDisposed)
      throw new EffectError(`The effect "${effect.name}" cannot play: it or its scene has been disposed of.`);
    const onDisposed = (): void => {
      all.delete(instance);
      if (idle.includes(instance)) idle.splice(idle.indexOf(instance), 1);
    };
    const instance = new LiveInstance(effect, effects, this.files, {
      ...options,
      recycle,
      onDisposed,
    });
    all.add(instance);
    return instance;
  }

  /** One that comes back when it finishes. */
  take(): LiveInstance {
    return this.idle.pop() ?? this.createPooled();
  }

  fill(count: number): void {
    while (this.idle.length < count) this.park(this.createPooled());
  }

  park(instance: LiveInstance): void {
    instance.retire(this.effect);
    this.idle.push(instance);
  }

  dispose(): void {
    this.isDisposed = true;
    this.idle.length = 0;
    for (const instance of this.all) instance.root.dispose();
  }

  /** A dissolve holds the game's own meshes and the point that was hit, so it is made afresh each time. */
  private createPooled(): LiveInstance {
    return this.create({}, (instance) =>
      this.effect.meshes.length > 0 ? instance.root.dispose() : this.park(instance),
    );
  }
}
