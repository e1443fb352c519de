/** The fewest letters to add, drop or change. */
function editsBetween(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + +(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** A sentence to follow a message, if one of the names is close. */
export function suggestion(typed: string, names: readonly string[]): string {
  const edits = names.map((name) => editsBetween(typed.slice(0, 64).toLowerCase(), name.toLowerCase()));
  const least = Math.min(...edits);
  return least <= Math.min(2, typed.length / 3) ? ` Did you mean ${names[edits.indexOf(least)]}?` : '';
}
