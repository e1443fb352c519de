/** Compiles a kernel to one WebAssembly function that computes four items at a time and packs what it keeps. */
import { isConstant, type Node } from '../graph';
import { type Append, type Kernel, passesThrough } from '../kernel';
import { Schedule, type Statement, type Value } from '../schedule';
import { doWhile, get, i32, Locals, moduleOf, onceIf, set } from './binary';
import { call, callWord } from './calling';
import { sink } from './sink';
import { TargetEmitter } from './targets';
import { ValueEmitter } from './values';

export function emitWasm({ name, appends, reorder = (statements) => statements }: Kernel): Uint8Array<ArrayBuffer> {
  const schedule = new Schedule(true);
  const place = (node: Node): Value => schedule.place(node);
  const outputsOf = ({ values, mode }: Append): (Value | undefined)[] =>
    values.map((node, i) => (mode === 'update' && passesThrough(node, i) ? undefined : place(node)));
  const conditions = appends.map(({ when }) => place(when.node));
  // Events, and records with a condition, are kept for few items.
  const last = appends.at(-1)!;
  const rare = (appends.length > 1 || last.layout === 'records') && !isConstant(last.when.node, 1) ? last : undefined;
  for (const append of appends) if (append !== rare) outputsOf(append);
  const common = schedule.perItem.splice(0);
  const plans = appends.map((append, index) => ({
    append,
    index,
    when: conditions[index],
    outputs: outputsOf(append),
    own: append === rare ? schedule.perItem : undefined,
  }));
  const results = plans.flatMap(({ when, outputs }) => [when, ...outputs.filter((output) => !!output)]);
  const sunk = sink([...schedule.shared, ...common, ...schedule.perItem], results);
  const staying = (statements: Statement[]): Statement[] => statements.filter((statement) => !sunk.has(statement));

  const locals = new Locals();
  const values = new ValueEmitter(locals, schedule);
  const targets = plans.map(
    (plan) => new TargetEmitter({ ...plan, own: plan.own && staying(plan.own) }, values, locals),
  );
  const { first, row } = values;
  const [left, inRange] = [locals.scalar(), locals.scalar()];
  const shared = values.emit(staying(schedule.shared));
  const group = [
    values.emit(reorder(staying(common))),
    set(inRange, i32.constant(0b1111)),
    onceIf(i32.less(get(left), i32.constant(4)), set(inRange, i32.lowBits(get(left)))),
    // The first target may overwrite the source, which the second still reads.
    targets.toReversed().map((target) => target.store(get(inRange))),
    set(first, i32.add(get(first), i32.constant(4))),
    set(left, i32.sub(get(left), i32.constant(4))),
    set(row, i32.add(get(row), i32.constant(16))),
  ];
  const body = [
    values.prologue(shared),
    targets.map((target) => target.prologue()),
    doWhile(group, i32.less(i32.constant(0), get(left))),
    targets.map((target) => target.epilogue()),
  ];
  return moduleOf(name, locals, [set(left, callWord(call.items)), onceIf(get(left), body)], values.data);
}
