import type { Effect } from '../../format/effect';
import { StepTimer } from '../../simulation/step-timer';
import type { EngineTypes } from '../api';
import type { EffectFiles } from '../prefab/effect-files';
import type { SceneEffects } from '../scene-effects';
import { InstanceHandle } from './instance-handle';
import type { InstanceMeshes } from './instance-meshes';
import { LiveInstance, type LiveOptions } from './live-instance';

export type ToolOptions = Omit<LiveOptions, 'isInTool' | 'recycle' | 'onDisposed'> &
  EffectFiles & {
    /** Measure `stepMilliseconds`. */
    readonly timed?: boolean;
  };

/** An instance with no prefab, and with what the editor and the commands need beyond a game. */
export class ToolHandle<Engine extends EngineTypes = EngineTypes> extends InstanceHandle<Engine> {
  private readonly live: LiveInstance;
  private readonly timer?: StepTimer;

  constructor(effect: Effect, effects: SceneEffects, options: ToolOptions) {
    const live = new LiveInstance(effect, effects, options, { ...options, isInTool: true });
    super(live);
    this.live = live;
    if (options.timed) this.timer = new StepTimer(live.simulation);
  }

  get meshes(): Pick<InstanceMeshes, 'pick' | 'outline'> {
    return this.live.view.meshes ?? { pick: () => undefined, outline: () => [] };
  }

  /** By their depth-first index. They go on simulating. */
  set hiddenSystems(indices: ReadonlySet<number>) {
    this.live.view.hiddenSystems = indices;
  }

  /** With the `timed` option, and on the GPU only if the device has timestamps. */
  get stepMilliseconds(): number | undefined {
    return this.timer?.milliseconds;
  }

  /** Applies edits while it plays. */
  update(effect: Effect): void {
    this.live.simulation.update(effect);
  }
}
