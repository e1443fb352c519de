/** Runs a schema and puts its first complaint into words. */
import * as v from 'valibot';
import { EffectError } from '../base/effect-error';

export type Schema = v.GenericSchema & {
  /** Gives the output for a usual value, or else `undefined`. Games pass these in every frame. */
  readonly quick?: (value: unknown) => unknown;
};
export type Issue = v.GenericIssue;
export type Path = readonly (string | number)[];

export class FieldError extends EffectError {
  constructor(
    readonly path: Path,
    readonly reason: string,
  ) {
    super(path.length > 0 ? `${formatPath(path)}: ${reason}` : reason);
  }
}

export function formatPath(path: Path): string {
  return path.map((part, i) => (typeof part === 'number' ? `[${part}]` : i > 0 ? `.${part}` : part)).join('');
}

/** Returns the value with defaults filled in, or throws a `FieldError` whose path starts with `at`. */
export function validate<T>(schema: Schema, value: unknown, at: Path = []): T {
  const known = schema.quick?.(value);
  if (known !== undefined) return known as T;
  const { issues, output } = v.safeParse(schema, value);
  if (issues) throw explain(issues, at);
  return output as T;
}

export const isUnknownField = ({ expected }: Issue): boolean => expected === 'never';

export function explain(issues: readonly Issue[], at: Path = []): FieldError {
  // A misspelt name also leaves the right one missing; the misspelling is the cause.
  const { path = [], message } = issues.find(isUnknownField) ?? issues[0];
  const keys = path.map(({ key }) => (typeof key === 'number' ? key : shorten(key as string)));
  return new FieldError([...at, ...keys], message);
}

/** A message that goes on to say what was found. */
export function complaint(start: string): (issue: { input: unknown }) => string {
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
