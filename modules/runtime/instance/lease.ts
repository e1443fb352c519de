import type { Effect } from '../../format/effect';
import type { Cue } from '../../format/signal-fields';
import type { Adjustments } from '../../simulation/adjustments';
import type { EffectSimulation } from '../../simulation/effect-simulation';
import type { EffectPlan } from '../../simulation/plan/effect-plan';
import type { Finish } from '../../simulation/results';
import type { Root } from '../adapter';
import type { SystemHandle } from '../api';
import type { Layering } from '../layering';
import type { SceneEffects } from '../scene-effects';
import type { InstanceView } from './instance-view';
import { handlesOf, type SystemOwner } from './system-handle';

interface Leased {
  readonly effects: SceneEffects;
  readonly root: Root;
  readonly simulation: EffectSimulation;
  readonly view: InstanceView;
  readonly distance: number | undefined;
}

/** What a spent handle goes on reporting. */
interface LastReadings extends Layering {
  readonly effect: Effect;
  readonly plan: EffectPlan;
  readonly adjustments: Adjustments;
  readonly time: number;
  readonly distance: number | undefined;
  readonly visible: boolean;
  readonly unscaledTime: boolean;
}

const none: readonly never[] = [];

/**
 * One use of an instance: a spawn, or all the life of one that a game keeps. Every handle reaches the instance through
 * it, so none can once it has ended.
 */
export class Lease<Instance extends Leased> implements SystemOwner {
  /** `undefined` once it has ended. */
  live: Instance | undefined;
  /** There from then on. */
  last!: LastReadings;
  /** These are replaced and never changed, since a listener may add or remove another. */
  finishListeners: readonly ((finish: Finish) => void)[] = none;
  stopListeners: readonly ((system: SystemHandle) => void)[] = none;
  cueListeners: readonly ((cue: Cue) => void)[] = none;
  /** Its parent has been disposed of, so it only plays out. */
  isOrphan = false;
  private givenNode: unknown = undefined;
  handles: SystemHandle[] | undefined = undefined;
  private handled: object | undefined = undefined;

  /** `instance` may serve another lease by now. */
  constructor(readonly instance: Instance) {
    this.live = instance;
  }

  get simulation(): SystemOwner['simulation'] {
    return this.live?.simulation;
  }

  get plan(): EffectPlan {
    return this.live?.simulation.plan ?? this.last.plan;
  }

  get effect(): Effect {
    return this.live?.simulation.edited.given ?? this.last.effect;
  }

  get isListening(): boolean {
    return !this.instance.effects.adapter.isDisposed;
  }

  /** After the end, a node that has been disposed of. */
  get node(): unknown {
    if (this.live) return (this.givenNode = this.live.root.node);
    if (this.givenNode) return this.givenNode;
    const root = this.instance.effects.adapter.createRoot(this.effect.name, undefined, { onDisposed() {} });
    this.givenNode = root.node;
    root.dispose();
    return this.givenNode;
  }

  /** Depth first. */
  get systems(): readonly SystemHandle[] {
    // Some edits give the simulation new systems.
    const systems = this.simulation?.systems ?? this.handled;
    if (!this.handles || systems !== this.handled) this.handles = handlesOf(this);
    this.handled = systems;
    return this.handles;
  }

  end(): void {
    if (!this.live) return;
    const { simulation, view, distance } = this.live;
    this.last = {
      effect: this.effect,
      plan: simulation.plan,
      adjustments: simulation.adjuster.values,
      time: simulation.frame.timeline.steps * this.effect.step,
      distance,
      visible: view.visible,
      unscaledTime: view.unscaledTime,
      layerMask: view.bounds.layerMask,
      renderingGroupId: view.bounds.renderingGroupId,
    };
    this.live = undefined;
    this.finishListeners = this.stopListeners = this.cueListeners = none;
  }
}
