import type { Parameter } from '../../modules/fields/parameters';
import { FieldError } from '../../modules/fields/validate';
import { checkEffect } from '../../modules/format/check-effect';
import type { Effect } from '../../modules/format/effect';
import { deleteParameter } from '../document/parameter-edits';
import { usesOf } from '../document/parameter-uses';
import type { Editor } from '../shell/editor';

const key = 'delete parameter';
const mostNamed = 4;

function canDelete(effect: Effect, name: string): boolean {
  try {
    checkEffect(deleteParameter(effect, name));
    return true;
  } catch (error) {
    if (error instanceof FieldError) return false;
    throw error;
  }
}

/** One that is in use stays, and a message says where. */
export function askToDelete({ document, messages }: Editor, { name, type }: Parameter): void {
  const remove = (): void =>
    messages.attempt(name, () => document.commit({ effect: deleteParameter(document.effect, name) }));
  const uses = usesOf(document.effect, name).map(({ label }) => label);
  if (uses.length === 0) return remove();
  const more = uses.length > mostNamed ? ` and ${uses.length - mostNamed} more` : '';
  const isFree = canDelete(document.effect, name);
  const outcome = type === 'point' || type === 'path' ? 'Those fields become None.' : 'They keep its default value.';
  // The message is about the effect as it is now.
  const { effect } = document;
  const stopWatching = document.subscribe(() => document.effect !== effect && dismiss());
  const dismiss = (): void => (stopWatching(), messages.withdraw(key));
  messages.offer(key, {
    text: `“${name}” is used by ${uses.slice(0, mostNamed).join('; ')}${more}. ${isFree ? outcome : 'Take it out of the expressions first.'}`,
    isWarning: true,
    choices: isFree ? { 'Delete Anyway': remove } : {},
    dismiss,
  });
}
