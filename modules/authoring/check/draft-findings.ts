import { splitDraft } from '../../fields/expressions/drafts';
import { type AnyValues, type Fields, titleCase } from '../../fields/fields';
import { isExpression } from '../../fields/values';
import { dissolveFields } from '../../stack/mesh-dissolve';
import { stackEntries } from '../../stack/stack';
import { type Evidence, type Finding, type Subject, subjectsOf } from './finding';

/** The labels of the fields that hold a draft. */
function draftsIn(fields: Fields, values: AnyValues, above: string): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const [value, label] = [values[name], `${above} › ${field.label ?? titleCase(name)}`];
    if (field.kind === 'group') return draftsIn(field.fields, value as AnyValues, label);
    if (field.kind === 'list')
      return (value as AnyValues[]).flatMap((item, i) => draftsIn(field.item, item, `${label} ${i + 1}`));
    const text = field.kind === 'script' ? (value as string) : isExpression(value) ? value.expression : '';
    return splitDraft(text).draft === undefined ? [] : label;
  });
}

export function draftFindings({ systems, effect }: Evidence): Finding[] {
  const findingAt =
    (subject: Subject) =>
    (label: string): Finding => ({
      kind: 'unfinished',
      title: 'Unfinished text',
      subjects: subjectsOf(subject),
      message: `${label} has a text with a fault, so the last valid one plays in its place. Mend it in the inspector.`,
    });
  return [
    ...systems.flatMap((measured) =>
      stackEntries
        .filter(([name]) => measured.system[name].enabled)
        .flatMap(([name, { fields, title }]) => draftsIn(fields, measured.system[name], title))
        .map(findingAt(measured)),
    ),
    ...effect.meshes.flatMap(({ name, dissolve }, i) =>
      draftsIn(dissolveFields, dissolve, 'Dissolve').map(findingAt({ name, path: ['meshes', i] })),
    ),
  ];
}
