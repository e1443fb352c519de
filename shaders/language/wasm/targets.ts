/** Emits the stores of an append: what it keeps of four items, packed at the stream's cursor. */
import { isConstant } from '../graph';
import type { Append } from '../kernel';
import type { Statement, Value } from '../schedule';
import { type Code, doWhile, get, i32, type Locals, onceIf, set, transpose, v128 } from './binary';
import { call, callWord } from './calling';
import type { ValueEmitter } from './values';

interface TargetPlan {
  readonly append: Append;
  readonly index: number;
  readonly when: Value;
  /** `undefined` for a source column that passes through untouched, which is loaded only when it has to move. */
  readonly outputs: readonly (Value | undefined)[];
  /** If it keeps few items: what only it needs, which is skipped for a group of which it keeps none. */
  readonly own?: readonly Statement[];
}

export class TargetEmitter {
  private readonly cursor: number;

  constructor(
    private readonly plan: TargetPlan,
    private readonly values: ValueEmitter,
    private readonly locals: Locals,
  ) {
    this.cursor = locals.scalar();
  }

  /** Such a target needs no mask: the lanes past the last item are taken back at the end. */
  private get keepsEveryRecord(): boolean {
    return this.plan.append.layout === 'records' && isConstant(this.plan.when.node, 1);
  }

  prologue(): Code {
    return set(this.cursor, callWord(call.cursor(this.plan.index)));
  }

  epilogue(): Code {
    const at = call.cursor(this.plan.index);
    const written = i32.mul(callWord(call.items), i32.constant(4 * this.plan.outputs.length));
    return i32.store(
      i32.constant(0),
      at * 4,
      this.keepsEveryRecord ? i32.add(callWord(at), written) : get(this.cursor),
    );
  }

  store(inRange: Code): Code {
    if (this.keepsEveryRecord) return this.storeEveryRecord();
    const mask = this.locals.scalar();
    const found = set(mask, i32.and(v128.bitmask(this.values.read(this.plan.when)), inRange));
    const stores = [
      this.values.emit(this.plan.own ?? []),
      this.plan.append.layout === 'columns' ? this.storeColumns(get(mask)) : this.storeKeptRecords(get(mask)),
    ];
    if (this.plan.append.mode === 'update') return [found, this.passFirstDead(mask, inRange), stores];
    return [found, this.plan.own ? onceIf(get(mask), stores) : stores];
  }

  /** Until an item is kept, the dead stay where they are, as if kept, and the stream starts after them. */
  private passFirstDead(mask: number, inRange: Code): Code {
    const dead = this.locals.scalar();
    const pass = [
      set(dead, i32.countLowZeros(i32.or(get(mask), i32.add(inRange, i32.constant(1))))),
      set(mask, i32.or(get(mask), i32.lowBits(get(dead)))),
      i32.store(i32.constant(0), 4 * call.start, i32.add(get(this.cursor), i32.shiftLeft(get(dead), 2))),
    ];
    const mayPass = i32.lessUnsigned(get(this.cursor), callWord(call.lastStart));
    return onceIf(i32.equal(get(this.cursor), callWord(call.start)), onceIf(mayPass, pass));
  }

  private moveOn(bytes: Code): Code {
    return set(this.cursor, i32.add(get(this.cursor), bytes));
  }

  /** All four lanes are written, and packed afterwards if the kept ones are not the first. The next group overwrites the rest. */
  private storeColumns(mask: Code): Code {
    const { cursor, values, locals } = this;
    const { append, index, outputs } = this.plan;
    const [shuffle, stride, at, left] = [locals.vector(), locals.scalar(), locals.scalar(), locals.scalar()];
    const next = set(at, i32.add(get(at), get(stride)));
    const write = (moves: boolean): Code => [
      // Read afresh in each branch, or V8 works out every address ahead of both and spills them.
      set(stride, callWord(call.stride(index))),
      set(at, get(cursor)),
      outputs.map((output) => {
        const old = v128.load(i32.add(get(at), i32.sub(get(values.row), get(cursor))));
        return [output || moves ? v128.store(get(at), 0, output ? values.read(output) : old) : [], next];
      }),
    ];
    return [
      append.mode === 'update'
        ? onceIf(i32.differs(get(cursor), get(values.row)), write(true), write(false))
        : write(false),
      onceIf(i32.and(mask, i32.add(mask, i32.constant(1))), [
        set(shuffle, v128.load(i32.shiftLeft(mask, 4))),
        set(at, get(cursor)),
        set(left, i32.constant(outputs.length)),
        doWhile(
          [
            v128.store(get(at), 0, v128.swizzle(v128.load(get(at)), get(shuffle))),
            next,
            set(left, i32.sub(get(left), i32.constant(1))),
          ],
          get(left),
        ),
      ]),
      this.moveOn(i32.shiftLeft(i32.countOnes(mask), 2)),
    ];
  }

  private storeEveryRecord(): Code {
    const bytes = 4 * this.plan.outputs.length;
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
        this.moveOn(i32.mul(kept(lane), i32.constant(4 * this.plan.outputs.length))),
      ]),
      this.storeRecords((lane, offset, words) => v128.store(get(addresses[lane]), offset, words)),
    ];
  }

  /** Transposes four values of four items at a time. */
  private storeRecords(store: (lane: number, byteOffset: number, words: Code) => Code): Code {
    const code: Code[] = [];
    for (let first = 0; first < this.plan.outputs.length; first += 4) {
      const rows = this.plan.outputs.slice(first, first + 4).map((output) => this.values.read(output!));
      code.push(transpose(this.locals, rows, (words, lane) => store(lane, first * 4, words)));
    }
    return code;
  }
}
