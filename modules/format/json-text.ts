/** Strict JSON, with places in the text for messages. */
import type { Path } from '../fields/validate';
import { limits } from '../base/limits';

/** Each level of systems is a list and an object, and a gradient's colour lies a few deeper. */
const deepestBracket = 2 * limits.nesting + 16;

export class TextError extends Error {
  constructor(
    readonly offset: number,
    reason: string,
  ) {
    super(reason);
  }
}

const spaces = /[ \t\n\r]*/y;
const word = /[^ \t\n\r"{}[\],:]+/y;

/** Steps through the marks, texts and words of JSON. The token is empty at the end. */
class Tokens {
  token = '';
  offset = 0;

  constructor(private readonly text: string) {
    this.advance();
  }

  advance(): void {
    const { text } = this;
    spaces.lastIndex = this.offset + this.token.length;
    spaces.test(text);
    let end = (word.lastIndex = this.offset = spaces.lastIndex) + 1;
    if (word.test(text)) end = word.lastIndex;
    else if (text[this.offset] === '"') {
      while (end < text.length && text[end] !== '"' && text[end] !== '\n') end += text[end] === '\\' ? 2 : 1;
      end++;
    }
    this.token = text.slice(this.offset, end);
  }

  skip(mark: string): boolean {
    const isThere = this.token === mark;
    if (isThere) this.advance();
    return isThere;
  }

  takeScalar(): unknown {
    try {
      const value: unknown = JSON.parse(this.token);
      this.advance();
      return value;
    } catch {
      if (this.token[0] === '"') this.fail('this text has a bad escape, a tab or a line break, or no closing quote');
      this.fail(/^[\w.+-]+$/.test(this.token) ? `value expected, found ${this.token.slice(0, 20)}` : 'value expected');
    }
  }

  fail(reason: string): never {
    const isCutShort = this.text.slice(this.offset + this.token.length).trim() === '' && !/[}\]]$/.test(this.token);
    if (isCutShort) throw new TextError(this.offset, 'the file ends too soon; it may be cut short.');
    throw new TextError(this.offset, `not valid JSON: ${this.token[0] === '/' ? 'it allows no comments' : reason}.`);
  }
}

function takeName(tokens: Tokens, earlier: Set<string>): string {
  const { token, offset } = tokens;
  if (/^\d/.test(token)) tokens.fail('property name expected; a decimal takes a point, not a comma');
  if (token[0] !== '"') tokens.fail('property name expected, in double quotes');
  const name = (tokens.takeScalar() as string).toLowerCase();
  if (earlier.has(name)) throw new TextError(offset, `${token} is given twice.`);
  earlier.add(name);
  if (!tokens.skip(':')) tokens.fail('colon expected');
  return name;
}

/** Checks one value. Gives the offset of the part of it that `sought` leads to, or of the nearest one around that. */
function walk(tokens: Tokens, depth: number, sought?: Path): number {
  const { token } = tokens;
  let { offset } = tokens;
  if (token !== '{' && token !== '[') {
    tokens.takeScalar();
    return offset;
  }
  if (depth >= deepestBracket) {
    throw new TextError(offset, `the file nests deeper than the limit of ${limits.nesting} levels of systems allows.`);
  }
  const [closer, names] = [token === '{' ? '}' : ']', new Set<string>()];
  tokens.advance();
  for (let index = 0; !tokens.skip(closer); index++) {
    if (index > 0 && !tokens.skip(',')) tokens.fail(`comma or ${closer} expected`);
    if (tokens.token === closer) tokens.fail(`it allows no comma before ${closer}`);
    const key = token === '{' ? takeName(tokens, names) : index;
    if (sought?.length && String(key) === String(sought[0]).toLowerCase())
      offset = walk(tokens, depth + 1, sought.slice(1));
    else walk(tokens, depth + 1);
  }
  return offset;
}

/** `JSON.parse` alone would name no line, and would drop the first of two fields with one name. */
export function parseJson(text: string): unknown {
  const tokens = new Tokens(text);
  walk(tokens, 0);
  if (tokens.token !== '') throw new TextError(tokens.offset, 'not valid JSON: end of file expected.');
  return JSON.parse(text);
}

/** Where the value at `path` stands, or the nearest one around it. */
export function offsetOf(text: string, path: Path): number {
  return walk(new Tokens(text), 0, path);
}

export function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${lines.length}:${lines[lines.length - 1].length + 1}`;
}
