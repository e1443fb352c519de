/** The enabled modules of a system, tied to their parameters and ready to be run over expressions. */
import { hashText, mix, uniform } from '../../kernel/hash';
import type { Float } from '../../kernel/scalars';
import type { System } from '../../prefab/effect';
import type { Fields } from '../../fields/fields';
import type { Context, Inputs, Module } from '../../stack/module';
import { type ModuleName, stackEntries } from '../../stack/stack';
import { idHigh, idLow, type ParticleState } from './attributes';
import { Binder, type BoundFields, structureOf } from './binder';
import { parameters, slot } from './slots';
import { Spaces } from './spaces';

function modulesInKernels(system: System): [ModuleName, Module][] {
  return stackEntries.filter(
    ([name, module]) => system[name].enabled && (module.birth || module.update || module.look),
  );
}

export function structureKey(system: System): string {
  return JSON.stringify(
    modulesInKernels(system).map(([name, { fields }]) => [name, structureOf(fields, system[name])]),
  );
}

/** A hash of the seed, the system, the particle and the stream's name. */
export function randomOf(state: ParticleState, stream: string): Float {
  const particle = mix(state.get(idLow).xor(parameters.int(slot.systemKey)));
  // The high bits enter after the first mix, so that ids which collide in one stream do not in the others.
  const name = hashText(stream);
  return uniform(
    mix(
      particle.add(
        state
          .get(idHigh)
          .add(1)
          .mul(name | 1),
      ),
    ),
  );
}

export class BoundStack {
  readonly binder: Binder<System>;
  readonly spaces: Spaces;
  private readonly modules: { name: ModuleName; module: Module; inputs: BoundFields }[];

  constructor(system: System) {
    this.binder = new Binder(system);
    this.spaces = new Spaces(system.main.simulationSpace);
    this.modules = modulesInKernels(system).map(([name, module]) => ({
      name,
      module,
      inputs: this.binder.fields(module.fields, (root) => root[name]),
    }));
  }

  forEach(
    state: ParticleState,
    time: Pick<Context, 'life' | 'loopPhase'>,
    run: (module: Module, inputs: Inputs<Fields>, context: Context) => void,
  ): void {
    for (const { name, module, inputs } of this.modules) {
      const random = (stream: string): Float => randomOf(state, `${name}.${stream}`);
      const context = { ...time, random, toSimulationSpace: this.spaces.toSimulationSpace };
      run(module, inputs(context), context);
    }
  }
}
