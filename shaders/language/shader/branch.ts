/** Branches around code that changes the fields of objects, as a formula does. */
import { constantNode, isConstant, type Loop, makeNode, type Node, nodesMade } from '../graph';
import { type Bool, type Expression, Scalar } from '../scalars';
import { Vector } from '../vectors';

type Fields = Record<string, unknown>;

const expressionIn = (value: unknown): Expression<unknown> | undefined =>
  value instanceof Scalar || value instanceof Vector ? value : undefined;

/**
 * Runs `change` as the body of an `if`. What it does to the expressions in `states` holds only where `condition` does,
 * and one that it adds is 0 elsewhere. A constant condition leaves no branch.
 */
export function changeWhere(condition: Bool, states: readonly object[], change: () => void): void {
  if (condition.node.operation === 'constant') return void (condition.node.immediate && change());
  const earlier = states.map((state) => ({ ...state }) as Fields);
  const [initial, next] = [[condition.node], [condition.node]];
  const loop: Loop = { order: nodesMade, count: constantNode('int', 1), initial, next, goesOn: 0 };
  change();
  const merged = (after: Node, before = constantNode(after.type, 0)): Node => {
    if (after === before || (after.operation === 'constant' && isConstant(before, after.immediate))) return before;
    initial.push(before);
    return makeNode('loopResult', after.type, [], { loop, immediate: next.push(after) - 1 });
  };
  (states as Fields[]).forEach((state, i) => {
    for (const name of Object.keys(state)) {
      const value = expressionIn(state[name]);
      if (!value || value === earlier[i][name]) continue;
      const before = expressionIn(earlier[i][name])?.nodes();
      state[name] = value.withNodes(value.nodes().map((node, part) => merged(node, before?.[part])));
    }
  });
}
