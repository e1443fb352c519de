/** The enabled modules of a system, tied to their parameters and ready to be run over expressions. */
import type { Fields } from '../fields/fields';
import { hashText, mix, uniform } from '../../shaders/language/hash';
import { type Float, type Int, int } from '../../shaders/language/scalars';
import { lazy } from '../base/lazy';
import type { Behavior, Context, Inputs, Module } from '../stack/module';
import type { ModuleName, stack } from '../stack/stack';
import { idHigh, idLow, type ParticleState } from '../stack/attributes';
import { Binder, type BoundFields } from './binder';
import { type Blueprint, modulesInKernels } from './blueprint';
import type { BoundParameters } from './bound-parameters';
import { parameters, slot } from '../stack/slots';
import { renderModeOf } from '../stack/render-modes/render-modes';
import { SystemSpaces } from './spaces';
import { behaviors } from '../stack/behaviors';

export const boundParameterCode = lazy(() => import('./bound-parameters'));

export type Time = Pick<Context, 'life' | 'loopPhase' | 'steps' | 'behind'>;

/** A hash of the seed, the system, the particle, the stream's name and any salt. */
export function hashOf(state: ParticleState, stream: string, salt: Int = int(0)): Int {
  const particle = mix(state.get(idLow).xor(parameters.int(slot.systemKey)));
  // The high bits enter after the first mix, so that ids which collide in one stream do not in the others.
  return mix(
    particle
      .add(
        state
          .get(idHigh)
          .add(1)
          .mul(hashText(stream) | 1),
      )
      .add(salt),
  );
}

export function randomOf(state: ParticleState, stream: string, salt?: Int): Float {
  return uniform(hashOf(state, stream, salt && mix(salt)));
}

export interface BoundModule {
  readonly name: ModuleName;
  readonly module: Module;
  readonly inputs: BoundFields;
  /** The slot that holds the offset of what its `feed` wrote. These follow the fixed slots. */
  readonly hostInputsSlot: number;
}

export class BoundStack {
  readonly binder: Binder<Blueprint>;
  readonly spaces: SystemSpaces;
  readonly modules: readonly BoundModule[];
  /** The effect's. It is `undefined` if the system reads none, and so nothing asks for one. */
  readonly parameters: BoundParameters;
  /** Of the parameters, with those slots. */
  readonly fixedWords: number;

  /** Only the structure of `blueprint` may be relied on: its values are those of whichever system came first. */
  constructor(readonly blueprint: Blueprint) {
    this.binder = new Binder(blueprint);
    this.spaces = SystemSpaces.of(blueprint.system.main);
    let hostInputsSlot = slot.words - 1;
    this.modules = modulesInKernels(blueprint.system).map(([name, declared]) => {
      const module = { ...declared, ...behaviors[name]?.code.behavior };
      return {
        name,
        module,
        hostInputsSlot: module.feed ? ++hostInputsSlot : 0,
        inputs: this.binder.module(module.fields, (root) => root.system[name]),
      };
    });
    const { parameters: read } = blueprint;
    const bound = read.length > 0 ? new boundParameterCode.code.BoundParameters(read, hostInputsSlot + 1) : undefined;
    this.parameters = bound!;
    this.fixedWords = bound?.end ?? hostInputsSlot + 1;
  }

  /** Whether particles are left behind when their emitter moves. */
  get leavesEmitter(): boolean {
    return this.blueprint.isSubEmitter || this.spaces.simulation !== 'local';
  }

  /** Whether particles are drawn along their motion, and may come to have none. */
  get keepsHeading(): boolean {
    const { system } = this.blueprint;
    const { followsMotion, uses } = renderModeOf(system);
    const follows = followsMotion || (system.renderer.alignment === 'velocity' && uses.includes('alignment'));
    return follows && this.modules.some(({ module }) => module.canStop);
  }

  /** Whether a particle's rotation holds the direction in which it was born. */
  get isAimed(): boolean {
    const { shape } = this.blueprint.system;
    return shape.enabled && shape.alignToDirection;
  }

  /** Runs over the modules that take part in a stage. */
  forEach(
    stage: keyof Behavior,
    state: ParticleState,
    time: Time,
    run: (module: Module, inputs: Inputs<Fields>, context: Context, name: ModuleName) => void,
  ): void {
    for (const bound of this.modules) {
      if (!bound.module[stage]) continue;
      const context = this.contextOf(bound, state, time);
      run(bound.module, bound.inputs(context), context, bound.name);
    }
  }

  /** `undefined` if the module is off. */
  inputsOf<Name extends ModuleName>(
    name: Name,
    state: ParticleState,
    time: Time,
  ): Inputs<(typeof stack)[Name]['fields']> | undefined {
    const bound = this.modules.find((candidate) => candidate.name === name);
    return bound?.inputs(this.contextOf(bound, state, time)) as Inputs<(typeof stack)[Name]['fields']> | undefined;
  }

  private contextOf({ name, hostInputsSlot }: BoundModule, state: ParticleState, time: Time): Context {
    return {
      ...time,
      customData: () => this.inputsOf('customData', state, time),
      state,
      spaces: this.spaces,
      parameters: this.parameters,
      systemSeed: parameters.int(slot.systemKey),
      hostInputs: parameters.plus(parameters.int(hostInputsSlot)),
      isOn: (field) => Reflect.get(this.blueprint.system[name], field) !== 0,
      random: (stream) => randomOf(state, `${name}.${stream}`),
    };
  }
}
