/** Moves what only a branch needs into that branch, which V8 does not do. */
import { isConstant } from '../graph';
import type { LoopBlock, Statement, Value } from '../schedule';

const isBranch = ({ count, goesOn }: LoopBlock): boolean => !!goesOn && isConstant(count.node, 1);

/** Gathers share their addresses, so they stay where they are. What all items share is worked out once, unless no item may need it. */
function mayEnter(statement: Statement, { initial, state, goesOn }: LoopBlock): boolean {
  if ('body' in statement) return false;
  const { operation, varying } = statement.node;
  return varying ? operation !== 'read' && operation !== 'scan' : !initial[state.indexOf(goesOn!)].node.varying;
}

/** Returns the statements that have moved. `results` are needed after the last statement. */
export function sink(statements: readonly Statement[], results: readonly Value[]): Set<Statement> {
  /** The one branch that needs a value, or `null`. */
  const users = new Map<Value, LoopBlock | null>();
  const need = (values: readonly Value[], user: LoopBlock | null): void => {
    for (const value of values) users.set(value, users.has(value) && users.get(value) !== user ? null : user);
  };
  const needWithin = ({ body, next }: LoopBlock, user: LoopBlock | null): void => {
    need(next, user);
    for (const statement of body) needFor(statement, user, user);
  };
  const needFor = (statement: Statement, user: LoopBlock | null, within: LoopBlock | null): void => {
    if (!('body' in statement)) return need(statement.inputs, user);
    need([statement.count, ...statement.initial], user);
    needWithin(statement, within);
  };

  const moved = new Set<Statement>();
  need(results, null);
  const hasBranch = statements.some((statement) => 'body' in statement && isBranch(statement));
  for (const statement of hasBranch ? statements.toReversed() : []) {
    const isLoop = 'body' in statement;
    const user = isLoop ? null : users.get(statement);
    const enters = user && mayEnter(statement, user);
    if (enters) {
      user.body.unshift(statement);
      moved.add(statement);
    }
    needFor(statement, enters ? user : null, isLoop && isBranch(statement) ? statement : null);
  }
  for (const statement of statements) {
    if (!('body' in statement)) continue;
    const inner = sink(statement.body, statement.next);
    statement.body = statement.body.filter((other) => !inner.has(other));
  }
  return moved;
}
