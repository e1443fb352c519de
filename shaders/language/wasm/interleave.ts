/**
 * Orders a kernel's statements so that chains which do not depend on each other take turns. V8 keeps the order that it is
 * given, and a processor looks only some dozens of instructions ahead.
 */
import type { Operation } from '../graph';
import type { Statement, Value } from '../schedule';

/** In cycles, roughly. The rest take one. */
const latencies: Partial<Record<Operation, number>> = {
  reinterpret: 0,
  select: 2,
  add: 3,
  sub: 3,
  mul: 3,
  floor: 3,
  toFloat: 3,
  toInt: 8,
  column: 8,
  div: 11,
  sqrt: 14,
  read: 20,
};
const loopLatency = 12;
/** Starting more in each cycle, or looking further, gains less than the registers that it spills. */
const startsInCycle = 2;
const lookAhead = 150;

function inputsOf(statement: Statement): readonly Value[] {
  if (!('body' in statement)) return statement.inputs;
  return [statement.count, ...statement.initial, ...statement.next, ...statement.body.flatMap(inputsOf)];
}

function latencyOf(statement: Statement): number {
  if ('body' in statement) return loopLatency;
  const { operation, type } = statement.node;
  return type === 'int' && (operation === 'add' || operation === 'sub') ? 1 : (latencies[operation] ?? 1);
}

export function interleave(statements: readonly Statement[]): Statement[] {
  const placeOf = new Map<Value, number>();
  statements.forEach((statement, place) => {
    for (const value of 'body' in statement ? statement.state : [statement]) placeOf.set(value, place);
  });
  const needs = statements.map((statement, place) =>
    inputsOf(statement).flatMap((input) => ((placeOf.get(input) ?? place) === place ? [] : placeOf.get(input)!)),
  );
  const doneAt = statements.map(() => Infinity);
  const waiting = [...statements.keys()];
  const order: Statement[] = [];
  for (let now = 0; waiting.length > 0; now += 1 / startsInCycle) {
    let [next, soonest] = [0, Infinity];
    for (let i = 0; soonest > now && waiting[i] < waiting[0] + lookAhead; i++) {
      let ready = now;
      for (const input of needs[waiting[i]]) ready = Math.max(ready, doneAt[input]);
      if (ready < soonest) [next, soonest] = [i, ready];
    }
    const [place] = waiting.splice(next, 1);
    const statement = statements[place];
    doneAt[place] = (now = soonest) + latencyOf(statement);
    // The emitter would work a value that is used once out where it is used.
    if ('body' in statement) statement.body = interleave(statement.body);
    else statement.uses = Infinity;
    order.push(statement);
  }
  return order;
}
