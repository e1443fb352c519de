/** Emits the stores of an append: what it keeps of four items, packed at the stream's cursor. */
import { isConstant } from '../graph';
import type { Append } from '../kernel';
import type { Schedule, Value } from '../schedule';
import { type Code, get, i32, type Locals, onceIf, set, v128 } from './binary';
import { call } from './calling';
import { callWord, opcodes, type ValueEmitter } from './values';

export class TargetEmitter {
  private readonly cursor: number;
  private readonly when: Value;
  /** `undefined` for a source column that passes through untouched, which is loaded only when stored. */
  private readonly outputs: (Value | undefined)[];

  constructor(
    private readonly append: Append,
    private readonly index: number,
    schedule: Schedule,
    private readonly values: ValueEmitter,
    private readonly locals: Locals,
  ) {
    this.cursor = locals.scalar();
    this.when = schedule.place(append.when.node);
    this.outputs = append.values.map((node, i) =>
      append.mode === 'update' && node.operation === 'column' && node.immediate === i
        ? undefined
        : schedule.place(node),
    );
  }

  /** Such a target needs no mask: the lanes past the last item are taken back at the end. */
  private get keepsEveryRecord(): boolean {
    return this.append.layout === 'records' && isConstant(this.when.node, 1);
  }

  prologue(): Code {
    return set(this.cursor, callWord(call.cursor(this.index)));
  }

  epilogue(): Code {
    const at = call.cursor(this.index);
    const written = i32.mul(callWord(call.items), i32.constant(4 * this.outputs.length));
    return i32.store(
      i32.constant(0),
      at * 4,
      this.keepsEveryRecord ? i32.add(callWord(at), written) : get(this.cursor),
    );
  }

  store(inRange: Code): Code {
    if (this.keepsEveryRecord) return this.storeEveryRecord();
    const mask = this.locals.scalar();
    return [
      set(mask, v128.bitmask(v128.apply(opcodes.bool.and, this.values.read(this.when), inRange))),
      this.append.layout === 'columns' ? this.storeColumns(get(mask)) : this.storeKeptRecords(get(mask)),
    ];
  }

  private moveOn(bytes: Code): Code {
    return set(this.cursor, i32.add(get(this.cursor), bytes));
  }

  /** All four lanes are written, kept ones first; the next group overwrites the rest. Most groups keep all four. */
  private storeColumns(mask: Code): Code {
    const [shuffle, stride, offset] = [this.locals.vector(), this.locals.scalar(), this.locals.scalar()];
    const at = (start: number): Code => i32.add(get(start), get(offset));
    const write = (pack: (lanes: Code) => Code, bytes: Code): Code => [
      // Read afresh in each branch, or V8 works out every address ahead of both and spills them.
      set(stride, callWord(call.stride(this.index))),
      set(offset, i32.constant(0)),
      this.outputs.map((output) => [
        v128.store(at(this.cursor), 0, pack(output ? this.values.read(output) : v128.load(at(this.values.row)))),
        set(offset, i32.add(get(offset), get(stride))),
      ]),
      this.moveOn(bytes),
    ];
    const writeSome = [
      set(shuffle, v128.load(i32.shiftLeft(mask, 4))),
      write((lanes) => v128.swizzle(lanes, get(shuffle)), i32.shiftLeft(i32.countOnes(mask), 2)),
    ];
    return onceIf(
      i32.less(mask, i32.constant(0b1111)),
      onceIf(mask, writeSome),
      write((lanes) => lanes, i32.constant(16)),
    );
  }

  private storeEveryRecord(): Code {
    const bytes = 4 * this.outputs.length;
    return [
      this.storeRecords((lane, offset, words) => v128.store(get(this.cursor), lane * bytes + offset, words)),
      this.moveOn(i32.constant(4 * bytes)),
    ];
  }

  /** A lane that is not kept is overwritten by the next. */
  private storeKeptRecords(mask: Code): Code {
    const addresses = [0, 1, 2, 3].map(() => this.locals.scalar());
    const kept = (lane: number): Code => i32.and(i32.shiftRight(mask, lane), i32.constant(1));
    return [
      addresses.map((address, lane) => [
        set(address, get(this.cursor)),
        this.moveOn(i32.mul(kept(lane), i32.constant(4 * this.outputs.length))),
      ]),
      this.storeRecords((lane, offset, words) => v128.store(get(addresses[lane]), offset, words)),
    ];
  }

  /** Transposes four values of four items at a time. */
  private storeRecords(store: (lane: number, byteOffset: number, words: Code) => Code): Code {
    const [front, back] = [this.locals.vector(), this.locals.vector()];
    const output = (index: number): Code => this.values.read(this.outputs[index]!);
    const code: Code[] = [];
    for (let first = 0; first < this.outputs.length; first += 4) {
      for (const lane of [0, 2]) {
        const interleave = [lane, lane + 4, lane + 1, lane + 5];
        code.push(
          set(front, v128.shuffle(output(first), output(first + 1), interleave)),
          set(back, v128.shuffle(output(first + 2), output(first + 3), interleave)),
          store(lane, first * 4, v128.shuffle(get(front), get(back), [0, 1, 4, 5])),
          store(lane + 1, first * 4, v128.shuffle(get(front), get(back), [2, 3, 6, 7])),
        );
      }
    }
    return code;
  }
}
