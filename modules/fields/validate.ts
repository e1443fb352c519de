/** Runs a schema and puts its first complaint into words. */
import * as z from 'zod/mini';
import { EffectError } from '../base/effect-error';
import type { Schema } from './schema';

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
  const result = z.safeParse(schema, value, { reportInput: true });
  if (result.success) return result.data as T;
  throw explain(result.error.issues, at);
}

type Issue = z.core.$ZodIssue;

function explain(issues: readonly Issue[], at: Path): FieldError {
  // A misspelt name also leaves the right one missing; the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...at, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') {
    return new FieldError([...path, shorten(issue.keys[0])], `unknown field. ${issue.message}`);
  }
  if (issue.code === 'invalid_union') {
    const [closest] = issue.errors.filter(fitsType).sort((a, b) => misfit(a) - misfit(b));
    if (closest) return explain(closest, path);
  }
  return new FieldError(path, reasonFor(issue));
}

function fitsType(issues: readonly Issue[]): boolean {
  return !issues.some(({ code, path }) => path.length === 0 && (code === 'invalid_type' || code === 'invalid_value'));
}

/** How many names keep a value from being this form of a union. */
function misfit(issues: readonly Issue[]): number {
  return issues.reduce((sum, issue) => {
    if (issue.code === 'unrecognized_keys' && issue.path.length === 0) return sum + issue.keys.length * 2;
    return sum + (issue.path.length === 1 && issue.input === undefined ? 1 : 0);
  }, 0);
}

const typeNames: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
};

function reasonFor(issue: Issue): string {
  const found = `found ${describe(issue.input)}`;
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${typeNames[issue.expected] ?? issue.expected}, ${found}.`;
    case 'invalid_value':
      return `expected one of ${issue.values.join(', ')}; ${found}.`;
    case 'too_big':
      if (issue.origin === 'array') return `has more than the limit of ${issue.maximum} entries.`;
      if (issue.origin === 'string') return `is longer than the limit of ${issue.maximum} characters.`;
      return `must be at most ${issue.maximum}, ${found}.`;
    case 'too_small':
      if (issue.origin === 'array')
        return `needs at least ${issue.minimum} ${issue.minimum === 1 ? 'entry' : 'entries'}.`;
      return `must be at least ${issue.minimum}, ${found}.`;
    default:
      return `expected ${issue.message}; ${found}.`;
  }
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
