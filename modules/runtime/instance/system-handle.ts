import type { AnyValues } from '../../fields/fields';
import type { Backend, System } from '../../format/effect';
import { enabledField } from '../../stack/module';
import { stackEntries } from '../../stack/stack';
import type { EmitParams } from '../../simulation/emit-params';
import type { EffectSimulation } from '../../simulation/effect-simulation';
import type { EffectPlan } from '../../simulation/plan/effect-plan';
import type { EventReport } from '../../simulation/results';
import type { SystemControls, SystemHandle } from '../api';
import { liveFields } from './live-fields';

/** What the handles of an instance's systems act on. */
export interface SystemOwner {
  /** `undefined` once they are spent. */
  readonly simulation: EffectSimulation | undefined;
  readonly plan: EffectPlan;
  /** Events come after their frame, by when it may be too late for them. */
  readonly isListening: boolean;
}

export class Handle implements SystemControls {
  readonly #listeners = new Set<(report: EventReport) => void>();
  #owner: SystemOwner;
  #index: number;

  constructor(owner: SystemOwner, index: number) {
    this.#owner = owner;
    this.#index = index;
  }

  /** For `reload.ts`, since a save may move a system or remove it. */
  static move(handle: Handle, owner: SystemOwner, index: number): void {
    handle.#owner = owner;
    handle.#index = index;
    for (const listener of handle.#listeners) handle.onEvents(listener);
  }

  static {
    for (const [moduleName, { fields, alwaysOn }] of stackEntries) {
      Object.defineProperty(this.prototype, moduleName, {
        get(this: Handle): object {
          const value = liveFields(
            { enabled: enabledField, ...fields },
            moduleName,
            (name) => (this.#system[moduleName] as AnyValues)[name],
            (name, given) => this.#owner.simulation?.write(this.#index, moduleName, name, given),
            alwaysOn ? 'enabled' : undefined,
          );
          Object.defineProperty(this, moduleName, { value });
          return value;
        },
      });
    }
  }

  get name(): string {
    return this.#system.name;
  }
  get backend(): Backend {
    return this.#owner.plan.systems[this.#index].placement.backend;
  }
  get alive(): number {
    const { simulation } = this.#owner;
    simulation?.frame.finishDozing();
    return simulation?.systems[this.#index].particles.status.count ?? 0;
  }

  emit(params: EmitParams, count: number): void {
    this.#owner.simulation?.emit(this.#index, params, count);
  }

  triggerSubEmitter(entry: number, particleId?: number): void {
    this.#owner.simulation?.triggerSubEmitter(this.#index, entry, particleId);
  }

  onEvents(listener: (report: EventReport) => void): () => void {
    const [owner, index, listeners] = [this.#owner, this.#index, this.#listeners];
    if (owner.simulation) listeners.add(listener);
    owner.simulation?.listeners.set(index, (report) =>
      [...listeners].forEach((each) => owner.isListening && each(report)),
    );
    return () =>
      void (
        listeners.delete(listener) &&
        listeners.size === 0 &&
        this.#owner.simulation?.listeners.set(this.#index, undefined)
      );
  }

  get #system(): System {
    return this.#owner.simulation?.edited.systemAt(this.#index) ?? this.#owner.plan.systems[this.#index].system;
  }
}

export function handlesOf(owner: SystemOwner): SystemHandle[] {
  return owner.plan.systems.map((_, index) => new Handle(owner, index) as SystemControls as SystemHandle);
}
