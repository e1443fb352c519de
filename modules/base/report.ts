/** What a conversion could not carry over exactly. */

export const noteKinds = ['missing', 'left out', 'approximated'] as const;
export type NoteKind = (typeof noteKinds)[number];

export interface Note {
  readonly kind: NoteKind;
  readonly text: string;
  /** The names of the systems or objects that it concerns. */
  readonly subjects: readonly string[];
}

export type Say = (kind: NoteKind, text: string) => void;

export const sayNothing: Say = () => {};

/** Says each thing once, however many systems it concerns. */
export class Report {
  private readonly entries = new Map<string, { kind: NoteKind; text: string; subjects: Set<string> }>();

  about(subject: string): Say {
    return (kind, text) => {
      const entry = this.entries.get(kind + text) ?? { kind, text, subjects: new Set() };
      this.entries.set(kind + text, entry);
      entry.subjects.add(subject);
    };
  }

  /** The gravest first. */
  get notes(): Note[] {
    const all = [...this.entries.values()].map((entry) => ({ ...entry, subjects: [...entry.subjects] }));
    return noteKinds.flatMap((kind) => all.filter((note) => note.kind === kind));
  }
}

export const headingOf = (kind: NoteKind): string => kind[0].toUpperCase() + kind.slice(1);

export function formatNotes(notes: readonly Note[]): string {
  const sections = noteKinds.flatMap((kind) => {
    const lines = notes
      .filter((note) => note.kind === kind)
      .map((note) => `  ${note.subjects.join(', ')}: ${note.text}`);
    return lines.length > 0 ? [`${headingOf(kind)}:`, ...lines] : [];
  });
  // Names come from other people's files, and must not steer a terminal.
  return sections.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n') || 'Nothing was approximated or left out.';
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
