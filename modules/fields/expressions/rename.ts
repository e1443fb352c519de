/** The names in a text, for renaming a parameter and for finding its uses. Both take any text, valid or not. */
import { formsOf } from './functions';
import { type Token, tokensOf } from './tokens';

/** No local name can be a parameter's, so those need not be told apart. */
function nameTokens(text: string): Token[] {
  const tokens = tokensOf(text).filter(({ kind }) => kind !== 'comment');
  return tokens.filter(({ kind, text: name }, i) => {
    const isFunction = tokens[i + 1]?.text === '(' && (name === 'kill' || formsOf(name).length > 0);
    return kind === 'name' && tokens[i - 1]?.text !== '.' && !isFunction;
  });
}

export function namesIn(text: string): Set<string> {
  return new Set(nameTokens(text).map((token) => token.text));
}

/** All at once, so that one name can take the place of another. */
export function renameEach(text: string, rename: (name: string) => string): string {
  return nameTokens(text).reduceRight(
    (renamed, token) => renamed.slice(0, token.from) + rename(token.text) + renamed.slice(token.to),
    text,
  );
}

export function renameIn(text: string, from: string, to: string): string {
  return renameEach(text, (name) => (name === from ? to : name));
}
