const mostListed = 10;

/** What is asked before unsaved effects are closed, in a native dialog and in a page alike. */
export function unsavedQuestion(names: readonly string[]): { message: string; detail: string; save: string } {
  const warning = 'They will be lost if you do not save them.';
  if (names.length === 1) return { message: `Save the changes to “${names[0]}”?`, detail: warning, save: 'Save' };
  const more = names.length > mostListed ? [`and ${names.length - mostListed} more`] : [];
  return {
    message: `Save the changes to ${names.length} effects?`,
    detail: [...names.slice(0, mostListed), ...more, '', warning].join('\n'),
    save: 'Save All',
  };
}
