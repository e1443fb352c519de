import { EffectError } from '../../base/effect-error';
import type { Backend, Effect } from '../../format/effect';
import { EffectSimulation } from '../../simulation/effect-simulation';
import type { Finish } from '../../simulation/results';
import { isMesh } from '../../stack/shape/fields';
import type { Root } from '../adapter';
import type { InstanceOptions } from '../api';
import type { EffectFiles } from '../prefab/effect-files';
import type { Spawn } from '../prefab/spawn-options';
import type { SceneEffects } from '../scene-effects';
import { InstanceView } from './instance-view';
import { Lease } from './lease';
import { Veil } from './veil';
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

export type LiveLease = Lease<LiveInstance>;

/** All that one instance has of its own, from its making, through any number of spawns, to its disposal. */
export class LiveInstance {
  readonly root: Root;
  readonly simulation: EffectSimulation;
  readonly view: InstanceView;
  /** Stands in for its distance from the camera. */
  distance: number | undefined;
  /** The latest. It has ended while the instance waits in the pool, and once it has been disposed of. */
  lease: LiveLease = new Lease(this);
  private disabledItself = false;

  constructor(
    effect: Effect,
    readonly effects: SceneEffects,
    private readonly files: EffectFiles,
    private readonly options: LiveOptions,
  ) {
    const { adapter } = effects;
    const { customSpace } = options;
    const root = (this.root = adapter.createRoot(effect.name, options.parent, {
      onDisposed: () => this.release(),
      onOrphaned: options.recycle && (() => this.playOut()),
    }));
    this.simulation = new EffectSimulation(effect, {
      ...options,
      assets: files.assets,
      code: adapter.code,
      warn: (message) => adapter.warn(message),
      device: adapter.device,
      isInGame: !options.isInTool,
      worldAround: (own, plan) => effects.world?.around(own, plan) ?? own,
      rightHanded: adapter.isRightHanded,
      locate: root.locate,
      locateSpace: customSpace ? (pose) => adapter.locate(customSpace, pose) : undefined,
      isNode: (value) => adapter.isNode(value),
      locateNode: (node, pose) => adapter.locate(node, pose),
      distanceTo: (pose) => this.distance ?? (options.isInTool ? 0 : effects.distanceTo(pose)),
      admit: (need) => this.view.share.admit(need),
      onBegun: () => this.view.begin(),
      onBehind: () => this.view?.fallBehind(),
      // A game that feeds in the time, or replays it, expects each call to leave the exact state.
      spreadsPrewarm: !options.manualClock && !options.record,
    });
    this.view = new InstanceView(this.simulation, root, effects, files, options);
    if (this.simulation.backlog.isBehind) this.view.fallBehind();
    effects.instances.add(this);
    this.simulation.finish.onFinished = (finish) => this.finish(finish);
    this.simulation.frame.onCue = (cue) => this.lease.cueListeners.forEach((listener) => listener(cue));
    this.simulation.finish.onSystemStopped = (index) => {
      const { lease } = this;
      for (const listener of lease.stopListeners) listener(lease.systems[index]);
    };
  }

  /** A short prewarm need not wait for the frame. */
  get alive(): number {
    if (this.simulation.backlog.isBehind) this.effects.catchUp.serve(this.view);
    return this.simulation.alive;
  }

  whenReady(): Promise<void> {
    return whenReady(this.view, this.simulation, this.effects, this.files);
  }

  /** Its draws go, with all that they had on the lost device, and are made again when they are next needed. */
  recover(): void {
    const { simulation, view } = this;
    view.systemViews.dispose();
    simulation.takeDevice(this.effects.adapter.device);
    if (simulation.backlog.isBehind) view.veil = new Veil();
  }

  /** For the system with this name, or for all whose shape is a mesh. With no nodes they go back to their models. */
  emitFrom(nodes: readonly unknown[] | undefined, name: string | undefined): void {
    const { simulation, effects } = this;
    const systems = simulation.plan.systems
      .map((_, index) => simulation.edited.systemAt(index))
      .filter((system) => (name ?? system.name) === system.name)
      .filter(({ shape }) => !nodes || (shape.enabled && isMesh(shape.shapeType)));
    try {
      if (systems.length === 0) throw new Error(`${name ? `"${name}" has no` : 'no system has a'} mesh as its shape`);
      if (nodes?.some((node) => !effects.adapter.isNode(node))) throw new Error('expected nodes that are not disposed');
      const surface = nodes && this.root.surfaceOf(nodes);
      simulation.frame.finishDozing();
      for (const system of systems) simulation.frame.state.emitFrom(system.name, surface);
    } catch (cause) {
      const { message } = cause as Error;
      throw new EffectError(`The effect "${simulation.effect.name}" cannot emit from that: ${message}.`, { cause });
    }
  }

  signal(name: string): void {
    this.simulation.signal(name);
    if (this.simulation.playing) this.readyToPlay();
  }

  /** Undoes its stop action. */
  readyToPlay(): EffectSimulation {
    if (this.disabledItself) this.root.setEnabled(true);
    this.disabledItself = false;
    return this.simulation;
  }

  /** Leaves the scene for the pool, and lets go of all that the game gave it. */
  retire(effect: Effect): void {
    this.lease.end();
    this.view.leave();
    this.root.vacate();
    this.root.setEnabled(false);
    this.distance = undefined;
    this.simulation.revert(effect);
  }

  /** Plays as a new instance would. */
  respawn(effect: Effect, seed: number, spawn: Spawn): LiveLease {
    const lease = (this.lease = new Lease(this));
    this.simulation.revert(effect);
    this.root.place(spawn.parent, spawn.position, spawn.rotation);
    this.root.setEnabled(true);
    this.view.enter(spawn);
    this.view.unscaledTime = spawn.unscaledTime;
    this.simulation.frame.timeline.parameters?.start(spawn);
    this.simulation.spawn(seed, spawn, spawn.world);
    return lease;
  }

  /** Its own meshes go with the parent, as any child does. */
  private playOut(): void {
    this.lease.isOrphan = this.view.mustFinish = true;
    this.view.meshes?.dispose();
    this.simulation.stop();
  }

  private release(): void {
    this.effects.instances.delete(this);
    // Either is missing if bad options stopped the constructor.
    if (this.view) this.lease.end();
    this.view?.dispose();
    this.simulation?.dispose();
    this.options.onDisposed?.();
  }

  private finish(finish: Finish): void {
    const { lease } = this;
    try {
      for (const listener of lease.finishListeners) listener(finish);
    } finally {
      this.takeStopAction(lease);
    }
  }

  private takeStopAction(lease: LiveLease): void {
    const { finish, backlog } = this.simulation;
    // A listener may have played it again, and a recorded effect has to stay for its replays.
    if (!lease.live || finish.isActive || this.options.record) return;
    // So may a call that still waits.
    if (backlog.isBehind) return void backlog.whenDone().then(() => this.takeStopAction(lease));
    if (this.options.recycle) return this.options.recycle(this);
    const actions = this.simulation.effect.systems.map(({ main }) => main.stopAction);
    if (actions.includes('destroy')) this.root.dispose();
    else if (actions.includes('disable')) {
      this.disabledItself = true;
      this.root.setEnabled(false);
    }
  }
}
