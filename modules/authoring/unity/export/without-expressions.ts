import { type Say, sayNothing } from '../../../base/report';
import { playedText } from '../../../fields/expressions/drafts';
import { titleCase } from '../../../fields/fields';
import type { System } from '../../../format/effect';
import { mapExpressionValues } from '../../../format/expressions';
import { type ModuleName, stack } from '../../../stack/stack';
import { plainValueOf } from '../../plain-values';

/** Unity has no expressions, so each becomes the nearest value that it has. */
export function withoutExpressions(system: System, say: Say): System {
  return mapExpressionValues(system, (expression, field, path) => {
    const module = path[0] as ModuleName;
    const { value, form, lost } = plainValueOf(expression, field, system);
    const label = field.label ?? titleCase(String(path.at(-1)));
    const without = lost.length > 0 ? `, with ${lost.join(', ')} at 0` : '';
    (system[module].enabled ? say : sayNothing)(
      'approximated',
      `${stack[module].title}, ${label}: the expression ${JSON.stringify(playedText(expression.expression))} became ${form}${without}.`,
    );
    return value;
  });
}
