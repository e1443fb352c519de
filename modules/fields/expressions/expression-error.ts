import { EffectError } from '../../base/effect-error';

/** A stretch of the text, as offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A fault in the text of an expression or a script. */
export class ExpressionError extends EffectError {
  constructor(
    readonly span: Span,
    readonly reason: string,
  ) {
    super(reason);
  }

  /** The cause, after its column. The line is named too if the text has several. */
  describe(text: string): string {
    const lines = text.slice(0, this.span.from).split('\n');
    const line = text.includes('\n') ? `line ${lines.length}, ` : '';
    return `${line}column ${lines.at(-1)!.length + 1}: ${this.reason}`;
  }
}

export function refuse({ from, to }: Span, reason: string): never {
  throw new ExpressionError({ from, to }, reason);
}

export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
