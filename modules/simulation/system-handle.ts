import type { AnyValues } from '../fields/fields';
import { schemaOf } from '../fields/schema';
import { validate } from '../fields/validate';
import { checkEffect } from '../format/check';
import { type Backend, mapSystems, type System } from '../format/effect';
import { enabledField } from '../stack/module';
import { type ModuleName, stackEntries, type StackSettings } from '../stack/stack';
import type { EmitParams } from './emit-params';
import type { EffectSimulation } from './effect-simulation';
import type { EventReport } from './outlets';

type LiveModules = {
  readonly [Name in ModuleName]: { -readonly [Field in keyof StackSettings[Name]]: StackSettings[Name][Field] };
};

/** One system of one instance. Its modules' fields can be read and assigned; a bad value throws and changes nothing. */
export type SystemHandle = Handle & LiveModules;

/** Instances share their values with the prefab, so a part of one must not be changed in place. */
function frozenCopy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy));
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([name, part]) => [name, frozenCopy(part)])));
}

class Handle {
  private readonly listeners = new Set<(report: EventReport) => void>();

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly index: number,
    private readonly isListening: () => boolean,
  ) {}

  static {
    for (const [moduleName, { fields, alwaysOn }] of stackEntries) {
      const all = Object.entries({ enabled: enabledField, ...fields });
      Object.defineProperty(this.prototype, moduleName, {
        get(this: Handle): object {
          const accessors = all.map(([name, field]): [string, PropertyDescriptor] => [
            name,
            {
              enumerable: true,
              get: () => frozenCopy((this.system[moduleName] as AnyValues)[name]),
              set:
                alwaysOn && name === 'enabled'
                  ? undefined
                  : (value) => this.change(moduleName, name, validate(schemaOf(field), value, [moduleName, name])),
            },
          ]);
          // Sealed, so that assigning to a misspelt field throws.
          const value = Object.seal(Object.defineProperties({}, Object.fromEntries(accessors)));
          Object.defineProperty(this, moduleName, { value });
          return value;
        },
      });
    }
  }

  get name(): string {
    return this.system.name;
  }
  /** Where it really runs. */
  get backend(): Backend {
    return this.simulation.systems[this.index].backend;
  }
  /** On the GPU, as of a frame or two ago. */
  get alive(): number {
    return this.simulation.systems[this.index].particles.status.count;
  }

  /** Adds particles at once, whether or not Emission is on, as far as `maxParticles` allows. */
  emit(params: EmitParams, count: number): void {
    this.simulation.emit(this.index, params, count);
  }

  /** Fires an entry of Sub Emitters whose type is `manual`, from the particle with this id or from all. */
  triggerSubEmitter(entry: number, particleId?: number): void {
    this.simulation.triggerSubEmitter(this.index, entry, particleId);
  }

  /** Hears of collisions and trigger callbacks, a step at a time. Returns a function that removes the listener. */
  onEvents(listener: (report: EventReport) => void): () => void {
    const { simulation, index, listeners } = this;
    listeners.add(listener);
    simulation.listenToEvents(index, (report) => [...listeners].forEach((each) => this.isListening() && each(report)));
    return () =>
      void (listeners.delete(listener) && listeners.size === 0 && simulation.listenToEvents(index, undefined));
  }

  private get system(): System {
    return this.simulation.systems[this.index].system;
  }

  private change(moduleName: ModuleName, name: string, value: unknown): void {
    let index = 0;
    const effect = mapSystems(this.simulation.effect, (system) =>
      index++ === this.index ? { ...system, [moduleName]: { ...system[moduleName], [name]: value } } : system,
    );
    checkEffect(effect);
    this.simulation.update(effect);
  }
}

/** Events come after their frame, by when `isListening` may say that it is too late for them. */
export function handlesOf(simulation: EffectSimulation, isListening = (): boolean => true): SystemHandle[] {
  return simulation.systems.map((_, index) => new Handle(simulation, index, isListening) as SystemHandle);
}
