/** Compiles a kernel to one WebAssembly function that computes four items at a time and packs what it keeps. */
import type { Append, Kernel } from '../kernel';
import { Schedule, type Value } from '../schedule';
import { type Code, get, i32, Locals, moduleOf, onceIf, set, v128, whileLoop } from './binary';
import { call } from './calling';
import { callWord, opcodes, ValueEmitter } from './values';

/** A value, or the number of a source column that passes through untouched and is loaded only when stored. */
type Output = Value | number;

class TargetEmitter {
  private readonly cursor: number;
  private readonly stride: number;
  private readonly mask: number;
  private readonly when: Value;
  private readonly outputs: Output[];

  constructor(
    private readonly append: Append,
    private readonly index: number,
    schedule: Schedule,
    private readonly values: ValueEmitter,
    private readonly locals: Locals,
  ) {
    [this.cursor, this.stride, this.mask] = [locals.scalar(), locals.scalar(), locals.scalar()];
    this.when = schedule.place(append.when.node);
    this.outputs = append.values.map((node, i) =>
      append.mode === 'update' && node.operation === 'column' && node.immediate === i ? i : schedule.place(node),
    );
  }

  prologue(): Code {
    return [set(this.cursor, callWord(call.cursor(this.index))), set(this.stride, callWord(call.stride(this.index)))];
  }

  epilogue(): Code {
    return i32.store(i32.constant(0), call.cursor(this.index) * 4, get(this.cursor));
  }

  store(inRange: Code): Code {
    const mask = v128.bitmask(v128.apply(opcodes.bool.and, this.values.read(this.when), inRange));
    return [set(this.mask, mask), this.append.layout === 'columns' ? this.storeColumns() : this.storeRecords()];
  }

  private output(index: number): Code {
    const output = this.outputs[index];
    return typeof output === 'number' ? this.values.loadColumn(output) : this.values.read(output);
  }

  /** All four lanes are written, kept ones first; the next group overwrites the rest. Most groups keep all four. */
  private storeColumns(): Code {
    const [shuffle, address] = [this.locals.vector(), this.locals.scalar()];
    const write = (pack: (lanes: Code) => Code, bytes: Code): Code => [
      set(address, get(this.cursor)),
      this.outputs.map((_, i) => [
        v128.store(get(address), 0, pack(this.output(i))),
        set(address, i32.add(get(address), get(this.stride))),
      ]),
      set(this.cursor, i32.add(get(this.cursor), bytes)),
    ];
    return onceIf(
      i32.less(get(this.mask), i32.constant(0b1111)),
      [
        set(shuffle, v128.load(i32.shiftLeft(get(this.mask), 4))),
        write((lanes) => v128.swizzle(lanes, get(shuffle)), i32.shiftLeft(i32.countOnes(get(this.mask)), 2)),
      ],
      write((lanes) => lanes, i32.constant(16)),
    );
  }

  /** Transposes four values of four items at a time. A lane that is not kept is overwritten by the next. */
  private storeRecords(): Code {
    const addresses = [0, 1, 2, 3].map(() => this.locals.scalar());
    const kept = (lane: number): Code => i32.and(i32.shiftRight(get(this.mask), lane), i32.constant(1));
    const code: Code[] = addresses.map((address, lane) => [
      set(address, get(this.cursor)),
      set(this.cursor, i32.add(get(this.cursor), i32.mul(kept(lane), i32.constant(this.outputs.length * 4)))),
    ]);
    const [front, back] = [this.locals.vector(), this.locals.vector()];
    for (let first = 0; first < this.outputs.length; first += 4) {
      for (const lane of [0, 2]) {
        const interleave = [lane, lane + 4, lane + 1, lane + 5];
        code.push(
          set(front, v128.shuffle(this.output(first), this.output(first + 1), interleave)),
          set(back, v128.shuffle(this.output(first + 2), this.output(first + 3), interleave)),
          v128.store(get(addresses[lane]), first * 4, v128.shuffle(get(front), get(back), [0, 1, 4, 5])),
          v128.store(get(addresses[lane + 1]), first * 4, v128.shuffle(get(front), get(back), [2, 3, 6, 7])),
        );
      }
    }
    return code;
  }
}

export function emitWasm(kernel: Kernel): Uint8Array<ArrayBuffer> {
  const locals = new Locals();
  const schedule = new Schedule();
  const values = new ValueEmitter(locals);
  const targets = kernel.appends.map((append, i) => new TargetEmitter(append, i, schedule, values, locals));
  const [first, count, counts] = [locals.scalar(), locals.scalar(), locals.vector()];
  const inRange = v128.apply(opcodes.int.less, get(values.items), get(counts));
  const body = [
    set(count, callWord(call.items)),
    set(counts, v128.splat(get(count))),
    targets.map((target) => target.prologue()),
    values.emit(schedule.shared),
    whileLoop(i32.less(get(first), get(count)), [
      set(values.items, v128.apply(opcodes.int.add, v128.splat(get(first)), v128.lanes([0, 1, 2, 3]))),
      values.emit(schedule.perItem),
      targets.map((target) => target.store(inRange)),
      set(first, i32.add(get(first), i32.constant(4))),
      set(values.row, i32.add(get(values.row), i32.constant(16))),
    ]),
    targets.map((target) => target.epilogue()),
  ];
  return moduleOf(locals, [values.prologue(), body]);
}
