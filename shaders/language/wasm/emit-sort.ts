/** Emits the part of the CPU's sort that kernels cannot do, since they only append. */
import { type Code, doWhile, get, i32, lanes, Locals, moduleOf, onceIf, set, v128, whileLoop } from './binary';
import { call, callWord } from './calling';
import { bitwise, opcodes } from './opcodes';

/** Where the host describes a sort. `keys` is 0 if it has ranked them itself. */
export const sortCall = {
  count: call.items,
  keys: call.source,
  ranks: call.buffer(1),
  records: call.buffer(2),
  recordBytes: call.stride(0),
  sorted: call.cursor(0),
};

/** So many keys are ranked together. Keys and ranks need room for a whole block. */
export const blockKeys = 16;

const { less, lessOrEqual, sub } = opcodes.int;
const advance = (local: number, by: Code): Code => set(local, i32.add(get(local), by));
const wordAt = (start: number, index: number): Code => i32.add(callWord(start), i32.shiftLeft(get(index), 2));

/** A key's rank is the number of keys that come before it. Comparing all pairs takes no branch, and wins for a few hundred. */
function rankKeys(locals: Locals, count: number): Code {
  const [first, other, end] = lanes.map(() => locals.scalar());
  const [otherKey, topBit] = lanes.map(() => locals.vector());
  const block = lanes.map((part) => ({ part, key: locals.vector(), rank: locals.vector() }));
  // With its top bit turned, an unsigned key compares as a signed one.
  const signed = (key: Code): Code => v128.apply(bitwise.xor, key, get(topBit));
  // A lane that holds gives −1.
  const compareUpTo = (last: Code, precedes: (key: Code, part: number) => Code): Code => [
    set(end, last),
    onceIf(i32.less(get(count), get(end)), set(end, get(count))),
    whileLoop(i32.less(get(other), get(end)), [
      set(otherKey, signed(v128.loadSplat(wordAt(sortCall.keys, other), 0))),
      block.map(({ key, rank, part }) => set(rank, v128.apply(sub, get(rank), precedes(get(key), part)))),
      advance(other, i32.constant(1)),
    ]),
  ];
  // Of two equal keys, the earlier comes first.
  const ifEarlier = (key: Code): Code => v128.apply(lessOrEqual, get(otherKey), key);
  const ifLater = (key: Code): Code => v128.apply(less, get(otherKey), key);
  const isEarlier = (part: number): Code =>
    v128.apply(less, v128.splat(i32.sub(get(other), get(first))), v128.lanes(lanes.map((lane) => 4 * part + lane)));
  const rankBlock = [
    block.map(({ key, rank, part }) => [
      set(key, signed(v128.load(wordAt(sortCall.keys, first), 16 * part))),
      set(rank, v128.lanes([0, 0, 0, 0])),
    ]),
    set(other, i32.constant(0)),
    compareUpTo(get(first), ifEarlier),
    compareUpTo(i32.add(get(first), i32.constant(blockKeys)), (key, part) =>
      v128.select(isEarlier(part), ifEarlier(key), ifLater(key)),
    ),
    compareUpTo(get(count), ifLater),
    block.map(({ rank, part }) => v128.store(wordAt(sortCall.ranks, first), 16 * part, get(rank))),
    advance(first, i32.constant(blockKeys)),
  ];
  return [set(topBit, v128.splat(i32.constant(1 << 31))), whileLoop(i32.less(get(first), get(count)), rankBlock)];
}

function moveRecords(locals: Locals, count: number): Code {
  const [item, from, to, end] = lanes.map(() => locals.scalar());
  const bytes = callWord(sortCall.recordBytes);
  const copyFour = [
    v128.store(get(to), 0, v128.load(get(from))),
    advance(to, i32.constant(16)),
    advance(from, i32.constant(16)),
  ];
  return [
    set(from, callWord(sortCall.records)),
    whileLoop(i32.less(get(item), get(count)), [
      set(to, i32.add(callWord(sortCall.sorted), i32.mul(i32.load(wordAt(sortCall.ranks, item)), bytes))),
      set(end, i32.add(get(from), bytes)),
      doWhile(copyFour, i32.differs(get(from), get(end))),
      advance(item, i32.constant(1)),
    ]),
  ];
}

export function emitSort(): Uint8Array<ArrayBuffer> {
  const locals = new Locals();
  const count = locals.scalar();
  const body = [
    set(count, callWord(sortCall.count)),
    onceIf(callWord(sortCall.keys), rankKeys(locals, count)),
    moveRecords(locals, count),
  ];
  return moduleOf('sort', locals, body, new Map());
}
