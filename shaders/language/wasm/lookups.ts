/** Emits the reads of a job's buffers that differ from item to item. */
import type { Schedule, Value } from '../schedule';
import { type Code, get, i32, lanes, type Locals, onceIf, set, transpose, v128, whileLoop } from './binary';
import { call, callWord } from './calling';
import { opcodes } from './opcodes';

/** What it needs of the emitter of values. */
interface Values {
  readonly first: number;
  items(): Code;
  read(value: Value): Code;
  scalar(value: Value): Code;
  define(value: Value, code: Code): Code;
}

// A loop's state and its result are one value, which only the depth tells apart.
const recordKey = ({ node, inputs }: Value): string => `${node.buffer} ${inputs[0].id} ${node.inside.length}`;

const wordOf = ({ node }: Value): number => node.immediate;

export class LookupEmitter {
  private readonly buffers = new Map<number, number>();
  /** Each lane's address of a record, and for each read, those that lie within the same four words. */
  private readonly records = new Map<string, Code[]>();
  private readonly quads = new Map<Value, Value[]>();
  private readonly scanStarts: Code[] = [];

  constructor(
    private readonly values: Values,
    private readonly locals: Locals,
    schedule: Schedule,
  ) {
    const reads = schedule.values.filter(({ node }) => node.operation === 'read' && node.varying);
    const latest = new Map<string, Value[]>();
    for (const read of reads.sort((a, b) => wordOf(a) - wordOf(b))) {
      let quad = latest.get(recordKey(read));
      if (!quad || wordOf(read) > wordOf(quad[0]) + 3) latest.set(recordKey(read), (quad = []));
      quad.push(read);
      this.quads.set(read, quad);
    }
  }

  prologue(shared: Code): Code {
    return [
      [...this.buffers].map(([buffer, local]) => set(local, callWord(call.buffer(buffer)))),
      shared,
      this.scanStarts,
    ];
  }

  /** Of a word in the buffer that a value reads. */
  address({ node }: Value, word: Code): Code {
    const buffer = node.buffer!;
    if (!this.buffers.has(buffer)) this.buffers.set(buffer, this.locals.scalar());
    return i32.add(get(this.buffers.get(buffer)!), i32.shiftLeft(word, 2));
  }

  /** Neighbouring words are loaded four at a time for each lane, and transposed. */
  gather(value: Value): Code {
    const { values, locals } = this;
    if (values.read(value)) return [];
    const code = this.records.has(recordKey(value)) ? [] : this.findRecords(value);
    const addresses = this.records.get(recordKey(value))!;
    const quad = this.quads.get(value)!;
    const offset = 4 * wordOf(quad[0]);
    if (quad.length === 1) {
      const first = v128.loadSplat(addresses[0], offset);
      const all = [1, 2, 3].reduce((into, lane) => v128.loadLane(addresses[lane], offset, into, lane), first);
      return [code, values.define(value, all)];
    }
    const rows = lanes.map(() => locals.vector());
    return [
      code,
      rows.map((row, lane) => set(row, v128.load(addresses[lane], offset))),
      transpose(locals, rows.map(get), (words, word) =>
        quad.map((read) => (wordOf(read) === wordOf(quad[0]) + word ? values.define(read, words) : [])),
      ),
    ];
  }

  /** The record that each item falls in. It moves on through the records as the groups go by. */
  scan(value: Value): Code {
    const { values, locals } = this;
    const [base, count, words] = value.inputs.map((input) => values.scalar(input));
    const [index, nextStart] = [locals.scalar(), locals.scalar()];
    const next = i32.add(get(index), i32.constant(1));
    const findNext = onceIf(
      i32.less(next, count),
      set(nextStart, i32.load(this.address(value, i32.add(base, i32.mul(next, words))), 4 * value.node.immediate)),
      set(nextStart, i32.constant(0x7fffffff)),
    );
    this.scanStarts.push(findNext);
    // A lane that has reached it holds −1.
    const reached = v128.apply(opcodes.int.lessOrEqual, v128.splat(get(nextStart)), values.items());
    return [
      values.define(value, v128.splat(get(index))),
      whileLoop(i32.less(get(nextStart), i32.add(get(values.first), i32.constant(4))), [
        values.define(value, v128.apply(opcodes.int.sub, values.read(value), reached)),
        set(index, next),
        findNext,
      ]),
    ];
  }

  private findRecords(read: Value): Code {
    const index = this.locals.vector();
    const addresses = lanes.map(() => this.locals.scalar());
    this.records.set(recordKey(read), addresses.map(get));
    return [
      set(index, this.values.read(read.inputs[0])),
      addresses.map((address, lane) => set(address, this.address(read, v128.lane(get(index), lane)))),
    ];
  }
}
