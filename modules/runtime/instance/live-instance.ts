import type { Backend, Effect } from '../../format/effect';
import { EffectSimulation } from '../../simulation/effect-simulation';
import type { Finish } from '../../simulation/results';
import type { Root } from '../adapter';
import type { InstanceOptions, SystemHandle } from '../api';
import type { EffectFiles } from '../prefab/effect-files';
import type { Spawn } from '../prefab/spawn-options';
import type { SceneEffects } from '../scene-effects';
import { InstanceView } from './instance-view';
import { handlesOf } from './system-handle';
import { whenReady } from './when-ready';

/** With what a pool or a tool adds to a game's options. */
export interface LiveOptions extends InstanceOptions {
  readonly backend?: Backend;
  /** A tool shows full detail, wherever its camera is. */
  readonly isInTool?: boolean;
  /** Takes a pooled instance back when it has finished. */
  readonly recycle?: (instance: LiveInstance) => void;
  readonly onDisposed?: () => void;
}

const none: readonly never[] = [];

/** All that one instance has of its own, from its making, through any number of spawns, to its disposal. */
export class LiveInstance {
  readonly root: Root;
  readonly simulation: EffectSimulation;
  readonly view: InstanceView;
  /** Stands in for its distance from the camera. */
  distance: number | undefined;
  /** These are replaced and never changed, since a listener may add or remove another. */
  finishListeners: readonly ((finish: Finish) => void)[] = none;
  stopListeners: readonly ((system: SystemHandle) => void)[] = none;
  /** What the game holds. */
  handle: object | undefined = undefined;
  private handles?: { readonly of: EffectSimulation['systems']; readonly all: SystemHandle[] };
  private disabledItself = false;
  /** It waits in the pool, or has been disposed of. */
  private isOutOfPlay = false;

  constructor(
    effect: Effect,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
    private readonly options: LiveOptions,
  ) {
    const { adapter } = effects;
    const { customSpace } = options;
    const root = (this.root = adapter.createRoot(effect.name, options.parent, () => this.release()));
    this.simulation = new EffectSimulation(effect, {
      ...options,
      assets: files.assets,
      device: adapter.device,
      rightHanded: adapter.isRightHanded,
      locate: root.locate,
      locateSpace: customSpace ? (pose) => adapter.locate(customSpace, pose) : undefined,
      distanceTo: (pose) => this.distance ?? (options.isInTool ? 0 : effects.distanceTo(pose)),
      admit: (need) => this.view.share.admit(need),
      onBegun: () => this.view.begin(),
      onBehind: () => this.view?.fallBehind(),
      // A game that feeds in the time, or replays it, expects each call to leave the exact state.
      spreadsPrewarm: !options.manualClock && !options.record,
    });
    this.view = new InstanceView(this.simulation, root, effects, files, options);
    if (this.simulation.backlog.isBehind) this.view.fallBehind();
    this.simulation.finish.onFinished = (finish) => this.finish(finish);
    this.simulation.finish.onSystemStopped = (index) =>
      this.stopListeners.forEach((listener) => listener(this.systems[index]));
  }

  /** Depth first. */
  get systems(): readonly SystemHandle[] {
    const { simulation } = this;
    // Some edits give the simulation new systems.
    if (this.handles?.of !== simulation.systems)
      this.handles = { of: simulation.systems, all: handlesOf(simulation, () => !this.effects.adapter.isDisposed) };
    return this.handles.all;
  }

  /** A short prewarm need not wait for the frame. */
  get alive(): number {
    if (this.simulation.backlog.isBehind) this.effects.catchUp.serve(this.view);
    return this.simulation.alive;
  }

  whenReady(): Promise<void> {
    return whenReady(this.view, this.simulation, this.effects, this.files);
  }

  /** Call it before playing. */
  undoStopAction(): void {
    if (this.disabledItself) this.root.setEnabled(true);
    this.disabledItself = false;
  }

  /** Leaves the scene for the pool, and lets go of all that the game gave it. */
  retire(effect: Effect): void {
    this.isOutOfPlay = true;
    this.view.leave();
    this.root.detach();
    this.root.setEnabled(false);
    this.forgetGame(effect);
  }

  /** Plays as a new instance would. */
  respawn(effect: Effect, seed: number, spawn: Spawn): void {
    // A game may have used its handle since it finished.
    this.forgetGame(effect);
    this.isOutOfPlay = this.disabledItself = false;
    this.root.place(spawn.parent, spawn.position, spawn.rotation);
    this.root.setEnabled(true);
    this.view.enter(spawn);
    this.simulation.spawn(seed, spawn, spawn.world);
  }

  private forgetGame(effect: Effect): void {
    if (this.finishListeners.length > 0) this.finishListeners = none;
    if (this.stopListeners.length > 0) this.stopListeners = none;
    this.handles = this.distance = undefined;
    this.simulation.revert(effect);
  }

  private release(): void {
    this.isOutOfPlay = true;
    // Either is missing if bad options stopped the constructor.
    this.view?.dispose();
    this.simulation?.dispose();
    this.options.onDisposed?.();
  }

  private finish(finish: Finish): void {
    try {
      for (const listener of this.finishListeners) listener(finish);
    } finally {
      this.takeStopAction();
    }
  }

  private takeStopAction(): void {
    // A listener may have played it again, and a recorded effect has to stay for its replays.
    if (this.simulation.playing || this.options.record || this.isOutOfPlay) return;
    if (this.options.recycle) return this.options.recycle(this);
    const actions = this.simulation.effect.systems.map(({ main }) => main.stopAction);
    if (actions.includes('destroy')) this.root.dispose();
    else if (actions.includes('disable')) {
      this.disabledItself = true;
      this.root.setEnabled(false);
    }
  }
}
