/** Compiles a kernel to one WebAssembly function that computes four items at a time and packs what it keeps. */
import type { Kernel } from '../kernel';
import { Schedule } from '../schedule';
import { get, i32, Locals, moduleOf, set, v128, whileLoop } from './binary';
import { call } from './calling';
import { TargetEmitter } from './targets';
import { callWord, opcodes, ValueEmitter } from './values';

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
