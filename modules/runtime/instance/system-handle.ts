import type { AnyValues } from '../../fields/fields';
import type { Backend, System } from '../../format/effect';
import { enabledField } from '../../stack/module';
import { type ModuleName, stackEntries } from '../../stack/stack';
import type { EmitParams } from '../../simulation/emit-params';
import type { EffectSimulation } from '../../simulation/effect-simulation';
import type { EventReport } from '../../simulation/results';
import type { SystemControls, SystemHandle } from '../api';
import { liveFields } from './live-fields';

class Handle implements SystemControls {
  readonly #listeners = new Set<(report: EventReport) => void>();
  readonly #simulation: EffectSimulation;
  readonly #index: number;
  readonly #isListening: () => boolean;

  constructor(simulation: EffectSimulation, index: number, isListening: () => boolean) {
    this.#simulation = simulation;
    this.#index = index;
    this.#isListening = isListening;
  }

  static {
    for (const [moduleName, { fields, alwaysOn }] of stackEntries) {
      Object.defineProperty(this.prototype, moduleName, {
        get(this: Handle): object {
          const value = liveFields(
            { enabled: enabledField, ...fields },
            moduleName,
            (name) => (this.#system[moduleName] as AnyValues)[name],
            (name, given) => this.#change(moduleName, name, given),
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
    return this.#simulation.plan.systems[this.#index].placement.backend;
  }
  get alive(): number {
    this.#simulation.frame.finishDozing();
    return this.#simulation.systems[this.#index].particles.status.count;
  }

  emit(params: EmitParams, count: number): void {
    this.#simulation.emit(this.#index, params, count);
  }

  triggerSubEmitter(entry: number, particleId?: number): void {
    this.#simulation.triggerSubEmitter(this.#index, entry, particleId);
  }

  onEvents(listener: (report: EventReport) => void): () => void {
    const [simulation, index, listeners] = [this.#simulation, this.#index, this.#listeners];
    listeners.add(listener);
    simulation.listeners.set(index, (report) => [...listeners].forEach((each) => this.#isListening() && each(report)));
    return () =>
      void (listeners.delete(listener) && listeners.size === 0 && simulation.listeners.set(index, undefined));
  }

  get #system(): System {
    return this.#simulation.plan.systems[this.#index].system;
  }

  #change(moduleName: ModuleName, name: string, value: unknown): void {
    const system = this.#system;
    this.#simulation.updateSystem(this.#index, { ...system, [moduleName]: { ...system[moduleName], [name]: value } });
  }
}

/** Events come after their frame, by when `isListening` may say that it is too late for them. */
export function handlesOf(simulation: EffectSimulation, isListening = (): boolean => true): SystemHandle[] {
  return simulation.systems.map(
    (_, index) => new Handle(simulation, index, isListening) as SystemControls as SystemHandle,
  );
}
