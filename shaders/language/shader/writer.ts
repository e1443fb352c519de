/**
 * Writes expressions as the statements of a shader. The graph is made of scalars; neighbours that do the same thing are
 * put back together as one vector operation.
 */
import { isConstant, type Loop, type Node, nodesMade, operators, type ScalarType, type Variable } from '../graph';
import { type Bool, Int } from '../scalars';
import { native, type Value } from './inputs';

/** A shading language, as one engine wants it. */
export interface Dialect {
  type(type: ScalarType, size: number): string;
  /** What stands before the name of a new local variable. */
  local(type: string, isMutable: boolean): string;
  /**
   * By the operation's name, or by that and `.vector` or the type of its result. `$0` is the first argument, `$V` the
   * variable and `$N` the node's immediate. One that is not listed is a function of that name.
   */
  readonly patterns: Readonly<Record<string, string | ((variable: Variable) => string)>>;
  refer(variable: Variable): string;
}

const sharedPatterns: Record<string, string> = {
  ...Object.fromEntries(Object.entries(operators).map(([name, sign]) => [name, `$0${sign}$1`])),
  div: '$0/$1',
  not: '!$0',
  variable: '$V',
  element: '$V[$0]',
  discard: 'if($0){discard;}',
};

/** The body of the shader, of a branch or of a loop. It holds the nodes from serial `start` on. */
interface Block {
  readonly start: number;
  readonly lines: string[];
  /** The name of each expression that it has computed. */
  readonly names: Map<string, string>;
}

/** One component of something that has been written. */
interface Component {
  readonly text: string;
  readonly size: number;
  readonly index: number;
  readonly block: Block;
}

/** Splits a list into runs of up to four with one key. An item with none stands alone. */
function runsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const runs: T[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (key && key === last && runs.at(-1)!.length < 4) runs.at(-1)!.push(item);
    else runs.push([item]);
    last = key;
  }
  return runs;
}

const nameOf = (node: Node): string => node.native?.[0].name ?? node.operation;
const argsOf = (node: Node): readonly (readonly Node[])[] =>
  node.native?.[0].args ?? node.inputs.map((input) => [input]);

/** Float arithmetic and comparisons, which both languages do on vectors as on scalars. */
function worksOnVectors(node: Node): boolean {
  const args = argsOf(node);
  const isScalar = !node.native?.[0].variable && args.every((arg) => arg.length === 1);
  return isScalar && node.type !== 'int' && args.at(-1)?.[0].type === 'float';
}

export class ShaderWriter {
  /** All that the code names, by name. */
  readonly variables = new Map<string, Variable>();
  /** The names of the textures that are read through a sampler. */
  readonly sampled = new Set<string>();
  private readonly open: Block[] = [{ start: 0, lines: [], names: new Map() }];
  private readonly components = new Map<Node, Component>();
  private readonly loops = new Map<Loop, Component[]>();
  private locals = 0;

  constructor(private readonly dialect: Dialect) {}

  get code(): string {
    return this.open[0].lines.join('\n');
  }

  write(variable: Variable, value: Value): void {
    const text = this.compute(value.nodes());
    this.add(`${this.refer(variable)}=${text};`);
  }

  /** Runs an operation for its effect. */
  run(name: string, args: Value[], variable?: Variable): void {
    this.add(this.expression(native(name, 1, args, variable)));
  }

  when(condition: Bool, body: () => void): void {
    this.nest(this.open.at(-1)!, nodesMade, `if(${this.compute([condition.node])})`, body);
  }

  /** Unlike that of `repeat`, the count may differ from one thread to the next. */
  times(count: Int, body: (index: Int) => void): void {
    const [name, start] = [this.newName(), nodesMade];
    this.nest(this.open.at(-1)!, start, this.loopHead(name, this.compute([count.node])), () =>
      body(new Int(native('variable', 1, [], { kind: 'foreign', name, size: 1 }, 'int')[0])),
    );
  }

  /** Writes whatever the nodes need and is not there yet, and gives them as one vector. */
  compute(nodes: readonly Node[]): string {
    const [first] = nodes;
    // Most requests are for one scalar, alone or repeated.
    if (nodes.every((node) => node === first)) {
      if (!this.find(first)) this.place([first]);
      const { text, size, index } = this.find(first)!;
      if (size > 1) return `${text}.${'xyzw'[index].repeat(nodes.length)}`;
      return nodes.length > 1 ? `${this.dialect.type(first.type, nodes.length)}(${text})` : text;
    }
    const lacking = nodes.filter((node, i) => !this.find(node) && nodes.indexOf(node) === i);
    for (const run of runsOf(lacking, (node) => worksOnVectors(node) && nameOf(node) + this.homeOf(node.serial).start))
      if (!run.every((node) => this.find(node))) this.place(run);
    const components = nodes.map((node) => this.find(node)!);
    const pieces = runsOf(components, ({ text, size }) => size > 1 && text).map((run) => {
      const { text, size } = run[0];
      const swizzle = run.reduce((letters, { index }) => letters + 'xyzw'[index], '');
      return swizzle === 'xyzw'.slice(0, size) ? text : `${text}.${swizzle}`;
    });
    if (pieces.length === 1) return pieces[0];
    const isSplat = components.every(({ text, size }) => size === 1 && text === pieces[0]);
    return `${this.dialect.type(first.type, nodes.length)}(${isSplat ? pieces[0] : pieces})`;
  }

  private add(line: string, block = this.open.at(-1)!): void {
    block.lines.push(line);
  }

  private newName(): string {
    return `k${this.locals++}`;
  }

  private refer(variable: Variable): string {
    this.variables.set(variable.name, variable);
    return this.dialect.refer(variable);
  }

  private homeOf(serial: number): Block {
    return this.open.findLast(({ start }) => start <= serial)!;
  }

  private find(node: Node): Component | undefined {
    const component = node.loop
      ? this.loops.get(node.loop)?.at(node.operation === 'loopIndex' ? -1 : node.immediate)
      : this.components.get(node);
    return component && this.open.includes(component.block) ? component : undefined;
  }

  private declare(block: Block, type: string, text: string, isMutable = false): string {
    const name = this.newName();
    this.add(`${this.dialect.local(type, isMutable)} ${name}=${text};`, block);
    return name;
  }

  private place(run: Node[]): void {
    const [node] = run;
    if (node.loop) return this.placeLoop(node.loop);
    const block = this.homeOf(node.serial);
    const size = run.length * (node.native?.[0].size ?? 1);
    let text = node.operation === 'constant' ? this.literal(node) : this.expression(run);
    const name = nameOf(node);
    const isPlain =
      name === 'constant' || name === 'variable' || (name === 'element' && node.inputs[0].operation === 'constant');
    if (!isPlain) {
      const known = this.open.find(({ start, names }) => start <= block.start && names.has(text))?.names.get(text);
      if (!known) block.names.set(text, this.declare(block, this.dialect.type(node.type, size), text));
      text = known ?? block.names.get(text)!;
    }
    run.forEach((each, i) => this.components.set(each, { text, size, index: i + (each.native?.[1] ?? 0), block }));
  }

  private literal({ type, immediate }: Node): string {
    if (type === 'bool') return `${!!immediate}`;
    // The shortest of these two that gives the same float.
    const digits = `${[7, 9].map((count) => +immediate.toPrecision(count)).find((near) => Math.fround(near) === immediate)}`;
    const text = type === 'int' ? `${immediate}` : /[.e]/.test(digits) ? digits : `${digits}.`;
    return immediate < 0 ? `${this.dialect.type(type, 1)}(${text})` : text;
  }

  private expression(run: readonly Node[]): string {
    const [node] = run;
    const name = nameOf(node);
    const variable = node.native?.[0].variable;
    const { patterns } = this.dialect;
    const found =
      patterns[`${name}.${run.length > 1 ? 'vector' : node.type}`] ??
      patterns[name] ??
      sharedPatterns[name] ??
      `${name}(${argsOf(node).map((_, i) => `$${i}`)})`;
    const pattern = typeof found === 'string' ? found : found(variable!);
    if (variable && pattern.includes('$VSampler')) this.sampled.add(variable.name);
    const args = run.map(argsOf);
    const fill = (slot: string): string => {
      if (slot === 'V') return this.refer(variable!);
      if (slot === 'N') return `${node.immediate}`;
      return this.compute(run.length > 1 ? args.map((own) => own[+slot][0]) : args[0][+slot]);
    };
    return pattern.split('$').reduce((text, piece) => text + fill(piece[0]) + piece.slice(1));
  }

  private loopHead(index: string, count: string, condition = ''): string {
    return `for(${this.dialect.local('int', true)} ${index}=0;${index}<${count}${condition};${index}++)`;
  }

  private nest(home: Block, start: number, head: string, body: () => void): void {
    const block: Block = { start, lines: [], names: new Map() };
    this.open.push(block);
    body();
    this.open.pop();
    this.add(`${head}{\n${block.lines.join('\n')}\n}`, home);
  }

  private placeLoop(loop: Loop): void {
    const { order, count, initial, next, goesOn } = loop;
    const block = this.homeOf(order);
    // The body of a `changeWhere` leaves its flag alone, and reads none of its state.
    const isPlain = goesOn === 0 && initial[0] === next[0];
    const changing = [...initial.keys()].slice(Number(isPlain));
    const condition = isPlain ? [{ text: this.compute([initial[0]]), size: 1, index: 0, block }] : [];
    const state = runsOf(changing, (i) => initial[i].type === 'float').map((run) => {
      const type = this.dialect.type(initial[run[0]].type, run.length);
      return { run, type, name: this.declare(block, type, this.compute(run.map((i) => initial[i])), true) };
    });
    const components = condition.concat(
      state.flatMap(({ run, name }) => run.map((_, index) => ({ text: name, size: run.length, index, block }))),
    );
    const flag = components[goesOn ?? -1]?.text;
    const isBranch = flag && isConstant(count, 1);
    const index = isBranch ? '0' : this.newName();
    this.loops.set(loop, [...components, { text: index, size: 1, index: 0, block }]);
    const head = isBranch ? `if(${flag})` : this.loopHead(index, this.compute([count]), flag && `&&${flag}`);
    this.nest(block, order, head, () => {
      // All are worked out before any changes, since one may be another's old value.
      const values = state.map(({ run, type }) => {
        const text = this.compute(run.map((i) => next[i]));
        return isPlain ? text : this.declare(this.open.at(-1)!, type, text);
      });
      state.forEach(({ name }, i) => this.add(`${name}=${values[i]};`));
    });
  }
}
