/** The kernels of a system, built once for each structure. */
import type { Node } from '../../kernel/graph';
import type { Kernel } from '../../kernel/kernel';
import { bool, type Float, float } from '../../kernel/scalars';
import type { System } from '../../prefab/effect';
import { advance } from './advance';
import { ColumnLayout, type ParticleState } from './attributes';
import type { Binder } from './binder';
import { giveBirth } from './birth';
import { BoundStack, structureKey } from './bound-stack';
import { inspectValues } from './inspect';
import { drawValues } from './present';

export interface Program {
  readonly binder: Binder<System>;
  readonly layout: ColumnLayout;
  /** Steps every particle and drops the dead. */
  readonly update: Kernel;
  /** Adds newborns, each advanced by the rest of the step. */
  readonly birth: Kernel;
  readonly draw: Kernel;
  readonly inspect: Kernel;
}

function buildProgram(system: System): Program {
  const stack = new BoundStack(system);
  const born = giveBirth(stack);
  const layout = new ColumnLayout(born.state, (state) => advance(stack, state, float(1)));
  const stepping = (name: string, mode: 'update' | 'extend', state: ParticleState, steps: Float): Kernel => {
    const when = advance(stack, state, steps);
    return { name, appends: [{ mode, layout: 'columns', when, values: layout.store(state) }] };
  };
  const listing = (name: string, values: Node[]): Kernel => ({
    name,
    appends: [{ mode: 'replace', layout: 'records', when: bool(true), values }],
  });
  return {
    binder: stack.binder,
    layout,
    update: stepping('update', 'update', layout.load(), float(1)),
    birth: stepping('birth', 'extend', born.state, born.rest),
    draw: listing('draw', drawValues(stack, layout.load())),
    inspect: listing('inspect', inspectValues(stack, layout.load())),
  };
}

/** Most recently used last. */
const programs = new Map<string, Program>();
const programsKept = 256;

export function programFor(system: System): Program {
  const key = structureKey(system);
  const program = programs.get(key) ?? buildProgram(system);
  programs.delete(key);
  programs.set(key, program);
  if (programs.size > programsKept) programs.delete(programs.keys().next().value!);
  return program;
}
