import type { Variable } from '../graph';
import { type Stages, writeStages } from './stages';
import type { Dialect, ShaderWriter } from './writer';

/** A shading language as an engine reads it, with a line for each declaration. */
export interface Syntax {
  readonly vertex: Dialect;
  readonly fragment: Dialect;
  readonly firstLine: string;
  /** What stands before the body of each stage. */
  readonly mains: readonly [vertex: string, fragment: string];
  declare(variable: Variable, isSampled: boolean): string;
}

export interface Program {
  readonly vertexSource: string;
  readonly fragmentSource: string;
  /** Names, as a material's options want them. */
  readonly uniforms: string[];
  readonly samplers: string[];
  readonly attributes: string[];
}

export class Emitter {
  constructor(
    readonly syntax: Syntax,
    private readonly hasFlatVaryings = true,
  ) {}

  /** For all that these pieces of one stage name. */
  declarations(...writers: ShaderWriter[]): string {
    const lines = writers.flatMap(({ variables, sampled }) =>
      [...variables.values()]
        .filter(({ kind }) => kind !== 'builtin' && kind !== 'foreign')
        .map((variable) => this.syntax.declare(variable, sampled.has(variable.name))),
    );
    return [this.syntax.firstLine, ...new Set(lines)].join('\n');
  }

  /** `included` is for the fragment stage. */
  program(stages: Stages, included = ''): Program {
    const { vertex, fragment, mains } = this.syntax;
    const writers = writeStages(stages, vertex, fragment, this.hasFlatVaryings);
    const [vertexSource, fragmentSource] = writers.map(
      (writer, i) => `${this.declarations(writer)}\n${i ? included : ''}${mains[i]}{\n${writer.code}\n}`,
    );
    const all = [...new Map(writers.flatMap(({ variables }) => [...variables])).values()];
    const named = (...kinds: Variable['kind'][]): string[] =>
      all.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name);
    return {
      vertexSource,
      fragmentSource,
      uniforms: named('uniform', 'matrix'),
      samplers: named('texture'),
      attributes: named('attribute'),
    };
  }
}
