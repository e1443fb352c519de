/** A text, checked against an effect's parameters. It knows its range, and can be worked out on the host. */
import { makeNode } from '../../../shaders/language/graph';
import { Float } from '../../../shaders/language/scalars';
import type { Field } from '../fields';
import type { Formula, HostMoment, ScriptFacts } from '../formula';
import type { Parameter } from '../parameters';
import type { Gradient } from '../values';
import { buildExpression, buildScript, siteOf } from './build';
import type { Scope } from './graph-builder';
import { type Input, readOnHost, whenOf } from './host-inputs';
import { Interpreter } from './interpreter';
import { between, type Interval } from './intervals';
import { type Site, variables } from './variables';

const sizes = { number: 1, color: 4, gradient: 4, point: 3, path: 3 };

/** Its inputs are placeholders, which it lists. */
function openScope(site: Site, parameters: readonly Parameter[], inputs: Input[] = []): Scope {
  const declared = (name: string): Parameter | undefined => parameters.find((each) => each.name === name);
  const open = (size: number, source: Input['source'], at?: Float, first = 0): Float[] =>
    Array.from({ length: size }, (_, part) => {
      const immediate = inputs.push({ source, part: first + part }) - 1;
      return new Float(makeNode('read', 'float', at ? [at.node] : [], { immediate }));
    });
  return {
    site,
    parameterNames: parameters.map(({ name }) => name),
    declared,
    variable: (name) => open(variables.get(name)!.size, name),
    parameter: (name, type, at) => open(sizes[type], declared(name)!, at),
    random: (index) => open(1, 'random', undefined, index)[0],
  };
}

/** Both throw an `ExpressionError`. */
export class CheckedExpression implements Formula {
  readonly range: Interval;
  readonly operations: number;
  readonly inputs: Input[] = [];
  /** The parameter, if the text is only its name. */
  private readonly named: Parameter | undefined;
  private readonly interpreter: Interpreter;
  private readonly call = { t: 0, random: 0, moment: undefined as HostMoment | undefined };
  private readonly read = (index: number, at: number): number => readOnHost(this.inputs[index], at, this.call);

  constructor(text: string, field: Field, parameters: readonly Parameter[]) {
    const { builder, parts } = buildExpression(text, field, openScope(siteOf(field), parameters, this.inputs));
    const ranges = parts.map(({ node }) => builder.intervals.of(node));
    this.range = between(Math.min(...ranges.map(({ min }) => min)), Math.max(...ranges.map(({ max }) => max)));
    this.named = parameters.find(({ name }) => name === text.trim());
    this.operations = builder.operations;
    this.interpreter = new Interpreter(parts.map(({ node }) => node));
  }

  get followsT(): boolean {
    return this.inputs.every(({ source }) => source === 't' || source === 'random');
  }

  evaluate(t: number, random: number, moment?: HostMoment): Float64Array {
    const { call } = this;
    call.t = t;
    call.random = random;
    call.moment = moment;
    const results = this.interpreter.run(this.read);
    call.moment = undefined;
    return results;
  }

  /** As `evaluate`, for a particle of which `given` may know more than the host does. */
  evaluateGiven(t: number, random: number, given: (input: Input) => number | undefined): Float64Array {
    const call = { t, random, moment: undefined };
    return this.interpreter.run((index, at) => given(this.inputs[index]) ?? readOnHost(this.inputs[index], at, call));
  }

  gradient(keys: number, moment?: HostMoment): Gradient {
    const { named } = this;
    if (named?.type === 'gradient') return moment?.parameters?.gradient(named.name, whenOf(moment)) ?? named.default;
    const samples = Array.from({ length: keys }, (_, i) => [
      i / (keys - 1),
      ...this.evaluate(i / (keys - 1), 0.5, moment),
    ]);
    return {
      colors: samples.map(([time, r, g, b]) => ({ time, color: [r, g, b] })),
      alphas: samples.map(([time, , , , alpha]) => ({ time, alpha })),
    };
  }
}

export class CheckedScript implements ScriptFacts {
  readonly operations: number;
  /** For each variable that it writes, which parts. */
  readonly writes: ReadonlyMap<string, readonly boolean[]>;
  readonly needsBounds: boolean;

  constructor(
    private readonly text: string,
    private readonly site: Site,
    private readonly parameters: readonly Parameter[],
  ) {
    const builder = buildScript(text, openScope(site, parameters));
    this.writes = new Map([...builder.written()].map(([name, parts]) => [name, parts.map(Boolean)]));
    this.needsBounds = ['position', 'velocity', 'size'].some((name) => this.writes.get(name)?.includes(true));
    this.operations = builder.operations;
  }

  longestLife(before: number): number {
    if (!this.writes.has('lifetime')) return before;
    const scope = { ...openScope(this.site, this.parameters), ranges: { lifetime: between(0, before) } };
    const builder = buildScript(this.text, scope);
    const [written] = builder.written().get('lifetime')!;
    return written ? builder.intervals.of(written.node).max : before;
  }
}
