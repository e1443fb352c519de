import type { Span } from './expression-error';

export interface Token extends Span {
  /** Any character that fits nothing else is a `sign`, which the parser then refuses. */
  readonly kind: 'comment' | 'number' | 'name' | 'sign' | 'end';
  readonly text: string;
}

const kinds = ['comment', 'number', 'name', 'sign'] as const;
const pattern =
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))|((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[fF]?)|([A-Za-z_]\w*)|([-+*/%<>=!]=|&&|\|\||\+\+|--|\*\*|\S)/gu;

/** It takes any text, so the editor can colour one that is half typed. */
export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    kind: kinds.find((_, i) => match[i + 1])!,
    text: match[0],
    from: match.index,
    to: match.index + match[0].length,
  }));
}
