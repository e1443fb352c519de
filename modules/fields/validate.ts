/** Runs a schema and puts its first complaint into words. */
import { EffectError } from '../base/effect-error';

export type Json = Record<string, unknown>;

export interface Schema {
  /** Gives the value with its defaults filled in, and adds what is wrong with it to `issues`. */
  readonly check: (value: unknown) => unknown;
  /** Editor only: its JSON Schema. `refer` gives that of a part, and `define` that of one which may hold itself. */
  readonly json?: (describe: Record<'refer' | 'define', (part: Schema) => Json>) => Json;
  /** Editor only. */
  readonly isOptional?: boolean;
}

export type Path = readonly (string | number)[];
export type Message = string | ((found: { input: unknown }) => string);

export interface Issue {
  readonly message: Message;
  readonly input: unknown;
  /** `type` is for a value of another kind altogether, and `name` for a field that there is not. */
  readonly cause?: 'type' | 'name';
  readonly path: (string | number)[];
}

/** Of the checks that are under way. They share one list, since games pass values in every frame. */
export const issues: Issue[] = [];

export function refuse(input: unknown, message: Message, cause?: Issue['cause'], path: Issue['path'] = []): undefined {
  issues.push({ message, input, cause, path });
}

/** Checks a field or an entry, whose key then starts the paths of its issues. */
export function checkPart(schema: Schema, value: unknown, key: string | number): unknown {
  const before = issues.length;
  const output = schema.check(value);
  for (let i = before; i < issues.length; i++) issues[i].path.unshift(key);
  return output;
}

export class FieldError extends EffectError {
  constructor(
    readonly path: Path,
    readonly reason: string,
  ) {
    super(path.length > 0 ? `${formatPath(path)}: ${reason}` : reason);
  }
}

export function formatPath(path: Path): string {
  // A space at either end of a name could not be seen.
  const shown = (name: string): string => (name.trim() === name ? name : JSON.stringify(name));
  return path.map((part, i) => (typeof part === 'number' ? `[${part}]` : (i > 0 ? '.' : '') + shown(part))).join('');
}

/** Returns the value with defaults filled in, or throws a `FieldError` whose path starts with `at`. */
export function validate<T>(schema: Schema, value: unknown, at: Path = []): T {
  const before = issues.length;
  try {
    const output = schema.check(value);
    if (issues.length === before) return output as T;
    const { path, message, input } = firstOf(issues.slice(before));
    const keys = path.map((key) => (typeof key === 'number' ? key : shorten(key)));
    throw new FieldError([...at, ...keys], typeof message === 'string' ? message : message({ input }));
  } finally {
    if (issues.length > before) issues.length = before;
  }
}

/** A misspelt name also leaves the right one missing; the misspelling is the cause. */
export const firstOf = (found: readonly Issue[]): Issue => found.find(({ cause }) => cause === 'name') ?? found[0];

/** A message that goes on to say what was found. */
export function complaint(start: string): (found: { input: unknown }) => string {
  return ({ input }) => `${start} found ${describe(input)}.`;
}

function describe(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'string') return `the text ${JSON.stringify(shorten(value))}`;
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function shorten(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
