import { inspectionOf } from '../../compiler/inspect';
import type { Effect } from '../../format/effect';
import { compilationOf, compilePlan, tunePlan } from '../../simulation/plan/compilation';
import type { Detail, SystemState } from '../../simulation/results';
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
  private pending?: Promise<unknown>;
  private readonly timer?: StepTimer;

  constructor(effect: Effect, effects: SceneEffects, options: ToolOptions) {
    const live = new LiveInstance(effect, effects, options, { ...options, isInTool: true });
    super(live.lease);
    this.live = live;
    if (options.timed) this.timer = new StepTimer(live.simulation);
  }

  get meshes(): Pick<InstanceMeshes, 'pick' | 'outline'> {
    return this.live.view.meshes ?? { pick: () => undefined, outline: () => [] };
  }

  /** Of the effect that it plays, which may be from before an edit. */
  get parameters(): Effect['parameters'] {
    return this.live.simulation.frame.state.effect.parameters;
  }

  /** By their depth-first index. They go on simulating. */
  set hiddenSystems(indices: ReadonlySet<number>) {
    this.live.view.systemViews.hidden = indices;
  }

  /** With the `timed` option, and on the GPU only if the device has timestamps. */
  get stepMilliseconds(): number | undefined {
    return this.timer?.milliseconds;
  }

  /** Whether it waits for GPU kernels: its first, or those of an edit. */
  get isCompiling(): boolean {
    return !!this.pending || this.live.simulation.backlog.isCompiling;
  }

  /** Applies edits while it plays. The old settings play on for as long as new GPU kernels are compiling. */
  update(effect: Effect): void {
    const { simulation, view } = this.live;
    const plan = simulation.edited.planFor(effect);
    this.pending = undefined;
    if (plan.systems.filter((system) => !compilationOf(system).isCompiled).length === 0) {
      simulation.update(effect);
      return view.askForFrames();
    }
    const pending: Promise<unknown> = (this.pending = compilePlan(plan).then(
      () => this.pending === pending && this.update(effect),
    ));
  }

  /** Makes all instances with its settings as fast as so many would be in a game. */
  tuneFor(instances: number): Promise<void> {
    return tunePlan(this.live.simulation.edited.share(), instances, this.live.effects.adapter);
  }

  override async whenReady(): Promise<void> {
    while (this.pending) await this.pending;
    await super.whenReady();
  }

  /** The kernels that list particles are compiled first, as a game never needs them. */
  override async read(detail: Detail = 'particles'): Promise<SystemState[]> {
    const onGpu = this.live.simulation.systems.filter(({ plan }) => plan.placement.backend === 'gpu');
    if (detail === 'particles' && onGpu.length > 0)
      await Promise.all(
        onGpu.map(({ executor, program, particles }) =>
          executor.compile([{ kernel: inspectionOf(program).kernel, mostItems: particles.bound }]),
        ),
      );
    return super.read(detail);
  }

  override dispose(): void {
    this.pending = undefined;
    super.dispose();
  }
}
