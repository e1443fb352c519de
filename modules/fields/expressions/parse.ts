/** Text to a syntax tree. It knows no names and no types. */
import { splitDraft } from './drafts';
import { quoted, refuse, type Span } from './expression-error';
import { expressionLimits, largest } from './limits';
import { type Token, tokensOf } from './tokens';

export type Term = Span &
  (
    | { readonly kind: 'number'; readonly value: number }
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'swizzle'; readonly of: Term; readonly letters: Token }
    | { readonly kind: 'call'; readonly name: Token; readonly args: readonly Term[] }
    | { readonly kind: 'operator'; readonly sign: Token; readonly args: readonly Term[] }
  );

export type Statement =
  | { readonly kind: 'declare'; readonly type: TypeName; readonly name: Token; readonly value: Term }
  | { readonly kind: 'assign'; readonly target: Term; readonly value: Term }
  | { readonly kind: 'if'; readonly condition: Term; readonly then: Statement[]; readonly otherwise: Statement[] }
  | { readonly kind: 'term'; readonly term: Term };

/** Each number type stands at its count of parts. */
export const typeNames = ['bool', 'float', 'vec2', 'vec3', 'vec4'] as const;
export type TypeName = (typeof typeNames)[number];

export const keywords: readonly string[] = [...typeNames, 'const', 'if', 'else'];

/** From the loosest to the tightest. */
const levels = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const assignments = ['=', '+=', '-=', '*=', '/=', '%='];

const noPower = 'write a power as pow(x, y).';
const noCounting = 'write += 1 or -= 1.';
/** For what other languages have. */
const advice = new Map([
  ['^', noPower],
  ['**', noPower],
  ['++', noCounting],
  ['--', noCounting],
  ['&', 'write && for "and".'],
  ['|', 'write || for "or".'],
  ['=', 'write == to compare.'],
  ['[', 'write a vector as vec3(x, y, z), and its parts as .x, .y and .z.'],
]);

class Parser {
  private readonly tokens: Token[];
  private index = 0;
  private depth = 0;

  constructor(private readonly text: string) {
    const all = tokensOf(text);
    const last = all.at(-1);
    if (last?.text.startsWith('/*') && !last.text.slice(2).endsWith('*/')) refuse(last, 'this comment has no */.');
    this.tokens = all.filter(({ kind }) => kind !== 'comment');
    const end = this.tokens.at(-1)?.to ?? 0;
    this.tokens.push({ kind: 'end', text: '', from: end, to: end });
  }

  /** `closer` is left for the caller. */
  statements(closer: string): Statement[] {
    const statements: Statement[] = [];
    while (this.next.text !== closer && this.next.kind !== 'end')
      if (!this.take(';')) statements.push(this.statement());
    return statements;
  }

  private get next(): Token {
    return this.tokens[this.index];
  }

  private get last(): Token {
    return this.tokens[this.index - 1];
  }

  private take(...texts: readonly string[]): Token | undefined {
    return texts.includes(this.next.text) ? this.tokens[this.index++] : undefined;
  }

  private unexpected(wanted: string): never {
    const { next, last } = this;
    if (next.text === ',' && last?.kind === 'number' && /\d/.test(this.text[next.to] ?? ''))
      refuse(next, 'write decimals with a point, as in 0.5.');
    const found = next.kind === 'end' ? 'the end' : quoted(next.text);
    const help = advice.get(next.text);
    refuse(next, help ? `${found} cannot stand here; ${help}` : `expected ${wanted}, found ${found}.`);
  }

  private expect(text: string): Token {
    return this.take(text) ?? this.unexpected(quoted(text));
  }

  private name(wanted: string): Token {
    if (this.next.kind !== 'name' || keywords.includes(this.next.text)) this.unexpected(wanted);
    return this.tokens[this.index++];
  }

  private nested<T>(parse: () => T): T {
    if (++this.depth > expressionLimits.nesting)
      refuse(this.next, `this nests deeper than the limit of ${expressionLimits.nesting} levels.`);
    const parsed = parse();
    this.depth--;
    return parsed;
  }

  private statement(): Statement {
    if (this.take('if')) {
      this.expect('(');
      const condition = this.term();
      this.expect(')');
      return { kind: 'if', condition, then: this.block(), otherwise: this.take('else') ? this.block() : [] };
    }
    const statement = this.simpleStatement();
    const endsLine = this.text.slice(this.last.to, this.next.from).includes('\n');
    if (!this.take(';') && !endsLine && !['', '}', 'else'].includes(this.next.text))
      this.unexpected('an operator or ";"');
    return statement;
  }

  private block(): Statement[] {
    return this.nested(() => {
      if (!this.take('{')) return [this.statement()];
      const statements = this.statements('}');
      this.expect('}');
      return statements;
    });
  }

  private simpleStatement(): Statement {
    this.take('const');
    const first = this.next;
    const second = this.tokens[this.index + 1];
    if (/^(for|while)\($|^do\{$/.test(first.text + second?.text)) refuse(first, 'there are no loops.');
    if (first.kind === 'name' && second.kind === 'name' && this.tokens[this.index + 2].text === '=') {
      const type = typeNames.find((name) => name === first.text);
      if (!type) refuse(first, `${quoted(first.text)} is not a type. The types are ${typeNames.join(', ')}.`);
      this.index++;
      const name = this.name('a name');
      this.index++;
      return { kind: 'declare', type, name, value: this.term() };
    }
    if (second?.kind === 'name' && this.take(...typeNames)) {
      this.index++;
      this.unexpected('"=" and a value');
    }
    const term = this.term();
    const sign = this.take(...assignments);
    if (!sign) return { kind: 'term', term };
    const value = this.term();
    return {
      kind: 'assign',
      target: term,
      value: sign.text === '=' ? value : operator({ ...sign, text: sign.text[0] }, term, value),
    };
  }

  private term(): Term {
    return this.nested(() => {
      const condition = this.binary(0);
      const sign = this.take('?');
      if (!sign) return condition;
      const whenTrue = this.term();
      this.expect(':');
      return operator(sign, condition, whenTrue, this.term());
    });
  }

  private binary(level: number): Term {
    if (level === levels.length) return this.unary();
    let left = this.binary(level + 1);
    for (let sign; (sign = this.take(...levels[level]));) left = operator(sign, left, this.binary(level + 1));
    return left;
  }

  private unary(): Term {
    const sign = this.take('-', '+', '!');
    if (sign)
      return operator(
        sign,
        this.nested(() => this.unary()),
      );
    let term = this.primary();
    while (this.take('.')) {
      const letters = this.name('a part, such as x');
      term = { kind: 'swizzle', of: term, letters, from: term.from, to: letters.to };
    }
    return term;
  }

  private primary(): Term {
    const token = this.next;
    const { from, to } = token;
    if (this.take('(')) return { ...this.term(), from, to: this.expect(')').to };
    if (token.kind === 'number') {
      const value = parseFloat(token.text);
      if (value > largest) refuse(token, `a number can be at most ${largest.toExponential()}.`);
      this.index++;
      return { kind: 'number', value, from, to };
    }
    const isConstructor = this.tokens[this.index + 1]?.text === '(' && this.take(...typeNames);
    if (!isConstructor) this.name('a number, a name or "("');
    if (!this.take('(')) return { kind: 'name', name: token.text, from, to };
    const args: Term[] = [];
    if (this.next.text !== ')')
      do args.push(this.term());
      while (this.take(','));
    return { kind: 'call', name: token, args, from, to: this.expect(')').to };
  }
}

function operator(sign: Token, ...args: Term[]): Term {
  return { kind: 'operator', sign, args, from: Math.min(sign.from, args[0].from), to: args.at(-1)!.to };
}

/** Throws an `ExpressionError`. */
export function parse(whole: string): Statement[] {
  const { characters, draftCharacters } = expressionLimits;
  const { played: text, draft = '' } = splitDraft(whole);
  if (draft.length > draftCharacters)
    refuse({ from: 0, to: 0 }, `an unfinished text of over ${draftCharacters} characters cannot be kept.`);
  if (text.length > characters)
    refuse({ from: characters, to: text.length }, `the text is longer than the limit of ${characters} characters.`);
  return new Parser(text).statements('');
}
