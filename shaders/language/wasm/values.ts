/** Emits the values of a schedule as 128-bit SIMD, four items at a time. */
import { isConstant, type Operation, type ScalarType } from '../graph';
import type { LoopBlock, Statement, Value } from '../schedule';
import { type Code, get, i32, type Locals, onceIf, set, v128, whileLoop } from './binary';
import { call } from './calling';

const bitwise = { not: 0x4d, and: 0x4e, or: 0x50, xor: 0x51 };

/** By the type of the first operand. Float `min` and `max` are the pseudo forms, one instruction each. */
export const opcodes = {
  bool: bitwise,
  int: {
    ...bitwise,
    equal: 0x37,
    less: 0x39,
    lessOrEqual: 0x3d,
    add: 0xae,
    sub: 0xb1,
    mul: 0xb5,
    min: 0xb6,
    max: 0xb8,
    toFloat: 0xfa,
  },
  float: {
    equal: 0x41,
    less: 0x43,
    lessOrEqual: 0x45,
    floor: 0x68,
    abs: 0xe0,
    sqrt: 0xe3,
    add: 0xe4,
    sub: 0xe5,
    mul: 0xe6,
    div: 0xe7,
    min: 0xea,
    max: 0xeb,
    toInt: 0xf8,
  },
} satisfies Record<ScalarType, Partial<Record<Operation, number>>>;

export function callWord(word: number): Code {
  return i32.load(i32.constant(0), word * 4);
}

function bitsOf({ node }: Value): number {
  if (node.type === 'float') return new Int32Array(Float32Array.of(node.immediate).buffer)[0];
  return node.type === 'bool' ? -node.immediate : node.immediate;
}

export class ValueEmitter {
  readonly items: number;
  /** The address of this group's entry in column 0 of the source. */
  readonly row: number;
  private readonly stride: number;
  private readonly buffers = new Map<number, number>();
  /** By the value's id: its local, and the code that gives it. */
  private readonly vectors = new Map<number, number>();
  private readonly reads = new Map<number, Code>();
  /** Integers that all lanes share also live in a plain register, for addresses and loop counts. */
  private readonly scalars = new Map<Value, number>();

  constructor(private readonly locals: Locals) {
    this.items = locals.vector();
    this.row = locals.scalar();
    this.stride = locals.scalar();
  }

  /** Must be emitted last and run first. */
  prologue(): Code {
    return [
      set(this.row, callWord(call.source)),
      set(this.stride, callWord(call.sourceStride)),
      [...this.buffers].map(([buffer, local]) => set(local, callWord(call.buffer(buffer)))),
    ];
  }

  read(value: Value): Code {
    return this.reads.get(value.id)!;
  }

  private loadColumn(index: number): Code {
    return v128.load(i32.add(get(this.row), i32.mul(get(this.stride), i32.constant(index))));
  }

  emit(statements: readonly Statement[]): Code {
    return statements.map((statement) => ('body' in statement ? this.emitLoop(statement) : this.emitValue(statement)));
  }

  private define(value: Value, code: Code): Code {
    const local = this.vectors.get(value.id) ?? this.locals.vector();
    this.vectors.set(value.id, local);
    this.reads.set(value.id, get(local));
    return set(local, code);
  }

  private scalar(value: Value): Code {
    return get(this.scalars.get(value)!);
  }

  private emitValue(value: Value): Code {
    const code = this.compute(value);
    const isScalar = value.node.type === 'int' && !value.node.varying;
    // Most values are used once. Working those out in place spares the locals that make a kernel slow to compile.
    if (value.uses === 1 && !isScalar) {
      this.reads.set(value.id, code);
      return [];
    }
    const vector = this.define(value, code);
    if (!isScalar) return vector;
    this.scalars.set(value, this.locals.scalar());
    return [vector, set(this.scalars.get(value)!, this.computeScalar(value))];
  }

  private computeScalar(value: Value): Code {
    const { operation, immediate } = value.node;
    const [a, b] = value.inputs;
    if (operation === 'constant') return i32.constant(immediate);
    if (operation === 'add' || operation === 'mul') return i32[operation](this.scalar(a), this.scalar(b));
    return v128.lane(this.read(value), 0);
  }

  private compute(value: Value): Code {
    const { operation, immediate } = value.node;
    const inputs = value.inputs.map((input) => this.read(input));
    switch (operation) {
      case 'constant':
        // Adding a zero from memory stops V8 from rebuilding the constant inside the loop.
        return v128.splat(i32.add(i32.constant(bitsOf(value)), callWord(call.zero)));
      case 'item':
        return get(this.items);
      case 'column':
        return this.loadColumn(immediate);
      case 'read':
        return this.gather(value);
      case 'entries':
        return v128.splat(callWord(call.entries(value.node.buffer!)));
      case 'reinterpret':
        return inputs[0];
      case 'select':
        // V8 takes three instructions for a full select.
        if (isConstant(value.inputs[2].node, 0)) return v128.apply(bitwise.and, inputs[0], inputs[1]);
        return v128.select(inputs[0], inputs[1], inputs[2]);
      case 'shiftLeft':
      case 'shiftRight':
        return v128.apply(operation === 'shiftLeft' ? 0xab : 0xad, inputs[0], i32.constant(immediate));
      default: {
        const table: Partial<Record<Operation, number>> = opcodes[value.inputs[0].node.type];
        return v128.apply(table[operation]!, ...inputs);
      }
    }
  }

  private gather({ node, inputs: [index] }: Value): Code {
    const buffer = node.buffer!;
    if (!this.buffers.has(buffer)) this.buffers.set(buffer, this.locals.scalar());
    const address = (word: Code): Code => i32.add(get(this.buffers.get(buffer)!), i32.shiftLeft(word, 2));
    const offset = node.immediate * 4;
    if (!node.varying) return v128.loadSplat(address(this.scalar(index)), offset);
    // The index is read for each lane, so it needs a local.
    const keepIndex = index.uses === 1 ? this.define(index, this.read(index)) : [];
    const lane = (i: number): Code => address(v128.lane(this.read(index), i));
    const first = v128.loadSplat(lane(0), offset);
    return [keepIndex, [1, 2, 3].reduce((into, i) => v128.loadLane(lane(i), offset, into, i), first)];
  }

  private emitLoop({ count, index, state, initial, body, next, goesOn }: LoopBlock): Code {
    const counter = this.locals.scalar();
    this.scalars.set(index, counter);
    const start = state.map((value, i) => this.define(value, this.read(initial[i])));
    const inRange = i32.less(get(counter), this.scalar(count));
    const condition = goesOn ? i32.and(inRange, v128.anyTrue(this.read(goesOn))) : inRange;
    const changed = state.flatMap((value, i) => (next[i] === value ? [] : { value, becomes: next[i] }));
    return [
      start,
      set(counter, i32.constant(0)),
      (isConstant(count.node, 1) ? onceIf : whileLoop)(condition, [
        this.define(index, v128.splat(get(counter))),
        this.emit(body),
        // Every new value is on the stack before any state changes, since one may be another's old state.
        changed.map(({ value, becomes }) =>
          goesOn ? v128.select(this.read(goesOn), this.read(becomes), this.read(value)) : this.read(becomes),
        ),
        changed.toReversed().map(({ value }) => this.define(value, [])),
        set(counter, i32.add(get(counter), i32.constant(1))),
      ]),
    ];
  }
}
