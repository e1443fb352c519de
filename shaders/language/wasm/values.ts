/** Emits the values of a schedule as 128-bit SIMD, four items at a time. */
import { isConstant, type Operation } from '../graph';
import type { LoopBlock, Schedule, Statement, Value } from '../schedule';
import { type Code, get, i32, lanes, type Locals, onceIf, set, v128, whileLoop } from './binary';
import { call, callWord } from './calling';
import { LookupEmitter } from './lookups';
import { andNot, bitwise, opcodes } from './opcodes';

const floats = new Float32Array(1);
const ints = new Int32Array(floats.buffer);

function bitsOf({ node }: Value): number {
  floats[0] = node.immediate;
  if (node.type === 'float') return ints[0];
  return node.type === 'bool' ? -node.immediate : node.immediate;
}

/** The address of each constant. All kernels share them, and a load is shorter code than any other way to a vector. */
const pool = new Map<number, number>();

export class ValueEmitter {
  /** The constants that it loads, by address. */
  readonly data = new Map<number, number>();
  /** The first item of the group. */
  readonly first: number;
  /** The address of this group's entry in column 0 of the source. */
  readonly row: number;
  private readonly stride: number;
  private readonly lookups: LookupEmitter;
  /** By the value's id: its local, and the code that gives it. */
  private readonly vectors: number[];
  private readonly reads: Code[];
  /** Integers that all lanes share also live in a plain register, for addresses and loop counts. */
  private readonly scalars = new Map<Value, Code>();

  constructor(
    private readonly locals: Locals,
    schedule: Schedule,
  ) {
    this.vectors = Array(schedule.values.length);
    this.reads = Array(schedule.values.length);
    this.first = locals.scalar();
    this.row = locals.scalar();
    this.stride = locals.scalar();
    this.lookups = new LookupEmitter(this, locals, schedule);
  }

  /** Must be emitted last and run first. */
  prologue(shared: Code): Code {
    const source = [set(this.row, callWord(call.source)), set(this.stride, callWord(call.sourceStride))];
    return [source, this.lookups.prologue(shared)];
  }

  /** `undefined` until the value has been emitted. */
  read(value: Value): Code {
    return this.reads[value.id];
  }

  scalar(value: Value): Code {
    return this.scalars.get(value)!;
  }

  items(): Code {
    return v128.apply(opcodes.int.add, v128.splat(get(this.first)), v128.lanes(lanes));
  }

  emit(statements: readonly Statement[]): Code {
    return statements.map((statement) => ('body' in statement ? this.emitLoop(statement) : this.emitValue(statement)));
  }

  define(value: Value, code: Code): Code {
    const local = this.vectors[value.id] ?? this.locals.vector();
    this.vectors[value.id] = local;
    this.reads[value.id] = get(local);
    return set(local, code);
  }

  private emitValue(value: Value): Code {
    const { operation, varying, type } = value.node;
    if (operation === 'scan') return this.lookups.scan(value);
    if (operation === 'read' && varying) return this.lookups.gather(value);
    if (operation === 'constant') return this.emitConstant(value);
    if (type === 'int' && !varying) return this.emitScalar(value);
    const code = this.compute(value);
    if (value.uses > 1) return this.define(value, code);
    // Most values are used once. Working those out in place spares the locals that make a kernel slow to compile.
    this.reads[value.id] = code;
    return [];
  }

  private emitScalar(value: Value): Code {
    const local = this.locals.scalar();
    const plain = this.computeScalar(value);
    this.scalars.set(value, get(local));
    const vector = this.define(value, plain ? v128.splat(get(local)) : this.compute(value));
    return plain ? [set(local, plain), vector] : [vector, set(local, v128.lane(this.read(value), 0))];
  }

  private computeScalar(value: Value): Code | undefined {
    const { operation, immediate, buffer } = value.node;
    const [a, b] = value.inputs.map((input) => this.scalar(input));
    if (operation === 'read') return i32.load(this.lookups.address(value, a), 4 * immediate);
    if (operation === 'entries') return callWord(call.entries(buffer!));
    if (operation === 'add' || operation === 'mul') return i32[operation](a, b);
  }

  /** It is loaded at each use. Loading it once would only move it to the stack, at a cost for every job. */
  private emitConstant(value: Value): Code {
    const bits = bitsOf(value);
    const address = pool.get(bits) ?? 4 * (call.constants + pool.size);
    this.scalars.set(value, i32.constant(bits));
    if (address >= 4 * call.words) return this.define(value, v128.splat(i32.constant(bits)));
    pool.set(bits, address);
    this.data.set(address, bits);
    this.reads[value.id] = v128.loadSplat(i32.constant(address), 0);
    return [];
  }

  private compute(value: Value): Code {
    const { operation, immediate } = value.node;
    const inputs = value.inputs.map((input) => this.read(input));
    switch (operation) {
      case 'item':
        return this.items();
      case 'column':
        return v128.load(i32.add(get(this.row), i32.mul(get(this.stride), i32.constant(immediate))));
      case 'read':
        return v128.loadSplat(this.lookups.address(value, this.scalar(value.inputs[0])), 4 * immediate);
      case 'reinterpret':
        return inputs[0];
      case 'select':
        // V8 takes three instructions for a full select.
        if (isConstant(value.inputs[2].node, 0)) return v128.apply(bitwise.and, inputs[0], inputs[1]);
        if (isConstant(value.inputs[1].node, 0)) return v128.apply(andNot, inputs[2], inputs[0]);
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

  private emitLoop({ count, index, state, initial, body, next, goesOn, keepsState }: LoopBlock): Code {
    const counter = this.locals.scalar();
    this.scalars.set(index, get(counter));
    this.reads[index.id] = v128.splat(get(counter));
    const start = state.map((value, i) => this.define(value, this.read(initial[i])));
    const inRange = i32.less(get(counter), this.scalar(count));
    const condition = goesOn ? i32.and(inRange, v128.anyTrue(this.read(goesOn))) : inRange;
    const changed = state.flatMap((value, i) => (next[i] === value ? [] : { value, becomes: next[i] }));
    return [
      start,
      set(counter, i32.constant(0)),
      (isConstant(count.node, 1) ? onceIf : whileLoop)(condition, [
        this.emit(body),
        // Every new value is on the stack before any state changes, since one may be another's old state.
        changed.map(({ value, becomes }) =>
          goesOn && !keepsState
            ? v128.select(this.read(goesOn), this.read(becomes), this.read(value))
            : this.read(becomes),
        ),
        changed.toReversed().map(({ value }) => this.define(value, [])),
        set(counter, i32.add(get(counter), i32.constant(1))),
      ]),
    ];
  }
}
