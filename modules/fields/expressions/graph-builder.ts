/** Checks the names and types of a syntax tree as it turns it into the graph that kernels are made of. */
import { type Node, nodesMade } from '../../../shaders/language/graph';
import { Bool, bool, type Float, float } from '../../../shaders/language/scalars';
import type { ParameterType } from '../parameters';
import { quoted, refuse, type Span } from './expression-error';
import { type Builtin, builtins, formsOf } from './functions';
import { between, type Interval, Intervals, within } from './intervals';
import { expressionLimits, largest } from './limits';
import { type Statement, type Term, typeNames } from './parse';
import { suggestion } from './spelling';
import type { Token } from './tokens';
import type { Parts } from './total-math';
import * as values from './values';
import { type Argument, numbersOf, typeOf, type Value } from './values';
import { constants, far, isScript, type Site, siteHelp, type VariableName, variables } from './variables';

/** A parameter. A kernel knows no ranges, since it is shared by effects with others. */
type Declared = { readonly name: string; readonly type: ParameterType } & Partial<Interval>;

/** Where a text stands, and where its inputs come from. */
export interface Scope {
  readonly site: Site;
  /** For suggestions. */
  readonly parameterNames?: readonly string[];
  /** Where they are narrower than declared. */
  readonly ranges?: Partial<Record<VariableName, Interval>>;
  /** The text has been checked, and the inputs may be long formulas themselves. */
  readonly isChecked?: boolean;
  declared(name: string): Declared | undefined;
  variable(name: VariableName): Parts;
  /** `at` is the share along a gradient or a path. */
  parameter(name: string, type: ParameterType, at?: Float): Parts;
  /** Each `index` gives a number of its own. */
  random(index: number): Float;
}

/** About what a kernel spends on one. */
const lookupOperations = 100;
const share = between(0, 1);
const alive = '#alive';

export const isSampled = (type: ParameterType): boolean => type === 'gradient' || type === 'path';

export class GraphBuilder {
  readonly intervals = new Intervals();
  /** Local names, and the variables that have been written. */
  private names = new Map<string, Value>([[alive, bool(true)]]);
  private readonly inputs = new Map<string, Parts>();
  private readonly chains = new Map<Node, number>();
  private readonly firstNode = nodesMade;
  private lookups = 0;
  private draws = 0;

  constructor(private readonly scope: Scope) {}

  get operations(): number {
    return nodesMade - this.firstNode + this.lookups * lookupOperations;
  }

  /** False where a script has called `kill`. */
  get survives(): Bool {
    return this.names.get(alive) as Bool;
  }

  /** What a script has left in each variable that it wrote. A part that it left alone is `undefined`. */
  written(): Map<VariableName, (Float | undefined)[]> {
    const entries = [...this.names].flatMap(([name, value]) => {
      if (!this.isWritable(name)) return [];
      const { range } = variables.get(name)!;
      const parts = (value as Parts).map((part, i) =>
        part.node === this.input(name)[i].node ? undefined : this.intervals.clamp(part, range),
      );
      return [[name, parts] as [VariableName, typeof parts]];
    });
    return new Map(entries);
  }

  run(statements: readonly Statement[]): void {
    for (const statement of statements) {
      if (statement.kind === 'declare') this.declare(statement);
      else if (statement.kind === 'assign') this.assign(statement.target, this.argument(statement.value));
      else if (statement.kind === 'if') this.branch(statement);
      else this.perform(statement.term);
    }
  }

  argument(term: Term): Argument {
    return { from: term.from, to: term.to, value: this.limited(this.valueOf(term), term) };
  }

  private valueOf(term: Term): Value {
    switch (term.kind) {
      case 'number':
        return [float(term.value)];
      case 'name':
        return this.read(term.name, term);
      case 'swizzle': {
        const of = this.argument(term.of);
        return values.swizzle(term.letters, of).map((place) => numbersOf(of)[place]);
      }
      default: {
        const args: Argument[] = [];
        for (const arg of term.args) args.push(this.argument(arg));
        return term.kind === 'call' ? this.call(term.name, args, term) : values.operate(term.sign, args);
      }
    }
  }

  /** Keeps a value finite, and the text within its limits. */
  private limited(value: Value, at: Span): Value {
    const kept = value instanceof Bool ? value : value.map((part) => this.intervals.clamp(part, within(largest)));
    if (this.scope.isChecked) return kept;
    const { operations, chain } = expressionLimits;
    if (this.operations > operations) refuse(at, `the text passes the limit of ${operations} operations here.`);
    if ([kept].flat().some(({ node }) => this.chainOf(node) > chain))
      refuse(at, `this passes the limit of ${chain} operations that each need the one before.`);
    return kept;
  }

  private chainOf(node: Node): number {
    if (!this.chains.has(node)) this.chains.set(node, 1 + Math.max(0, ...node.inputs.map((x) => this.chainOf(x))));
    return this.chains.get(node)!;
  }

  private assumed(parts: Parts, range: Interval): Parts {
    for (const part of parts) this.intervals.assume(part, range);
    return parts;
  }

  private isHere(name: string): name is VariableName {
    return !!variables.get(name)?.sites.includes(this.scope.site);
  }

  private isWritable(name: string): name is VariableName {
    return !!variables.get(name)?.writtenIn?.includes(this.scope.site);
  }

  private input(name: VariableName): Parts {
    const range = this.scope.ranges?.[name] ?? variables.get(name)!.range;
    if (!this.inputs.has(name)) this.inputs.set(name, this.assumed(this.scope.variable(name), range));
    return this.inputs.get(name)!;
  }

  private read(name: string, at: Span): Value {
    const constant = constants.get(name);
    const parameter = this.scope.declared(name);
    if (parameter && (this.isHere(name) || constant !== undefined))
      refuse(at, `${quoted(name)} is both a parameter and a built-in name. Rename the parameter.`);
    if (parameter) return this.readParameter(parameter, at);
    const known = this.names.get(name) ?? (this.isHere(name) ? this.input(name) : undefined);
    if (known) return known;
    if (constant !== undefined) return typeof constant === 'number' ? [float(constant)] : bool(constant);
    if (variables.has(name)) refuse(at, `${quoted(name)} is not known here. ${siteHelp[this.scope.site]}`);
    const [form] = formsOf(name);
    if (form) refuse(at, `${quoted(name)} is a function. Write ${name}(${form.args.join(', ')}).`);
    const others = [
      ...(this.scope.parameterNames ?? []),
      ...[...variables.keys()].filter((each) => this.isHere(each)),
      ...constants.keys(),
      ...[...this.names.keys()].filter((each) => each !== alive),
    ];
    refuse(at, `unknown name ${quoted(name)}.${suggestion(name, others)}`);
  }

  /** A gradient or a path with no share given is read where a curve would be. */
  private readParameter(parameter: Declared, span: Span, given?: Float): Parts {
    const { name, type, min = -far, max = far } = parameter;
    const { site } = this.scope;
    if (site === 'material' && (type === 'point' || type === 'path'))
      refuse(span, `a ${type} cannot be read here. ${siteHelp[site]}`);
    const range = type === 'color' || type === 'gradient' ? share : between(min, max);
    if (!isSampled(type)) {
      if (!this.inputs.has(name)) this.inputs.set(name, this.assumed(this.scope.parameter(name, type), range));
      return this.inputs.get(name)!;
    }
    this.lookups++;
    const at = this.intervals.clamp(given ?? this.input(isScript(site) ? 'life' : 't')[0], share);
    return this.assumed(this.scope.parameter(name, type, at), range);
  }

  private call(token: Token, args: readonly Argument[], at: Span): Value {
    const name = token.text;
    const type = typeNames.find((each) => each === name);
    if (type) return values.construct(type, args, at);
    const forms = formsOf(name);
    const form = forms.find((each) => each.args.length === args.length);
    if (form) return this.apply(form, args, at);
    const found = `found ${args.length} ${args.length === 1 ? 'argument' : 'arguments'}.`;
    if (forms.length > 0)
      refuse(at, `expected ${forms.map((each) => `${name}(${each.args.join(', ')})`).join(' or ')}; ${found}`);
    if (name === 'kill') refuse(at, "kill() is a statement of a script's own, and takes nothing.");
    const parameter = this.scope.declared(name);
    if (!parameter) {
      const names = [...builtins.map((each) => each.name), ...typeNames];
      refuse(token, `unknown function ${quoted(name)}.${suggestion(name, names)}`);
    }
    if (!isSampled(parameter.type)) refuse(token, `${quoted(name)} is a ${parameter.type}, and not a function.`);
    if (args.length !== 1) refuse(at, `expected ${name}(share); ${found}`);
    return this.readParameter(parameter, at, numbersOf(args[0], 1)[0]);
  }

  private apply(form: Builtin, args: readonly Argument[], at: Span): Parts {
    const ranged = (results: Parts, from: Parts): Parts =>
      form.range ? this.assumed(results, form.range(...from.map(({ node }) => this.intervals.of(node)))) : results;
    if ('each' in form) {
      if (form.isRandom && this.scope.site === 'material') refuse(at, `nothing is random here. ${siteHelp.material}`);
      return values.byPart(args).flatMap((parts) => {
        if (form.isRandom) parts.push(...this.assumed([this.scope.random(this.draws++)], share));
        return ranged([form.each(...parts)], parts);
      });
    }
    const all = args.map((arg, i) => numbersOf(arg, form.sizes[i] || numbersOf(args[0]).length));
    return ranged(form.whole(...all), all.flat());
  }

  private declare({ type, name: token, value: term }: Statement & { kind: 'declare' }): void {
    const name = token.text;
    if (this.scope.declared(name)) refuse(token, `${quoted(name)} is the name of a parameter.`);
    if (this.names.has(name) || this.isWritable(name) || constants.has(name))
      refuse(token, `${quoted(name)} is taken. Choose another name.`);
    const argument = this.argument(term);
    const size = typeNames.indexOf(type);
    this.names.set(name, size ? numbersOf(argument, size) : values.conditionOf(argument));
  }

  private assign(target: Term, argument: Argument): void {
    if (target.kind !== 'name' && target.kind !== 'swizzle') refuse(target, 'only a name can be assigned to.');
    if (target.kind === 'swizzle') {
      const whole = this.argument(target.of);
      const places = values.swizzle(target.letters, whole);
      if (new Set(places).size < places.length) refuse(target.letters, 'a part is assigned to twice.');
      const given = numbersOf(argument, places.length);
      const value = numbersOf(whole).map((part, i) => given[places.indexOf(i)] ?? part);
      return this.assign(target.of, { ...argument, value });
    }
    const { name } = target;
    const old = this.read(name, target);
    if (!this.names.has(name) && !this.isWritable(name)) {
      const writable = [...variables.keys()].filter((each) => this.isWritable(each));
      const others =
        writable.length > 0
          ? `This script can write ${writable.join(', ')}.`
          : 'An expression can write only its own names.';
      refuse(target, `${quoted(name)} cannot be written. ${others}`);
    }
    if (old instanceof Bool) return void this.names.set(name, values.conditionOf(argument));
    const isOneSize = name === 'size' && this.isWritable(name) && typeOf(argument.value) === 'float';
    this.names.set(name, isOneSize ? values.construct('vec3', [argument], target) : numbersOf(argument, old.length));
  }

  /** Both sides are worked out, and each name then takes the value of one. */
  private branch({ condition: term, then, otherwise }: Statement & { kind: 'if' }): void {
    const condition = values.conditionOf(this.argument(term));
    const before = this.names;
    const sides = [then, otherwise].map((statements) => {
      this.names = new Map(before);
      this.run(statements);
      return this.names;
    });
    this.names = before;
    for (const name of new Set(sides.flatMap((side) => [...side.keys()]))) {
      if (!before.has(name) && !this.isWritable(name)) continue;
      const [a, b] = sides.map((side) => side.get(name) ?? this.input(name as VariableName));
      if (a !== b) before.set(name, this.limited(values.select(condition, a, b), term));
    }
  }

  private perform(term: Term): void {
    const kills = term.kind === 'call' && term.name.text === 'kill' && term.args.length === 0;
    if (kills && isScript(this.scope.site)) return void this.names.set(alive, bool(false));
    this.argument(term);
    refuse(term, 'nothing is done with this value. Assign it to a name.');
  }
}
