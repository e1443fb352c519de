/** CodeMirror's view of the language: its colours, its completion and its look. */
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { keywords } from '../../../modules/fields/expressions/parse';
import { type Token, tokensOf } from '../../../modules/fields/expressions/tokens';
import { constants } from '../../../modules/fields/expressions/variables';
import type { Word } from './vocabulary';

function colours(words: () => readonly Word[]): Extension {
  return EditorView.decorations.of(({ state }) => {
    const known = words();
    const classOf = ({ kind, text }: Token, i: number, all: Token[]): string | undefined => {
      if (kind !== 'name') return kind;
      if (all[i - 1]?.text === '.') return undefined;
      if (keywords.includes(text)) return 'keyword';
      return constants.has(text) ? 'number' : known.find(({ name }) => name === text)?.kind;
    };
    const marks = tokensOf(state.doc.toString()).flatMap((token, i, all) => {
      const name = classOf(token, i, all);
      return name ? Decoration.mark({ class: `token-${name}` }).range(token.from, token.to) : [];
    });
    return Decoration.set(marks);
  });
}

const boosts = { parameter: 2, variable: 1, function: 0 };

function completionOf({ kind, name, detail, help, example }: Word): Completion {
  return { label: name, type: kind, detail, info: example ? `${help}\n${example}` : help, boost: boosts[kind] };
}

function complete({ state, pos, explicit }: CompletionContext, words: readonly Word[]): CompletionResult | null {
  const tokens = tokensOf(state.doc.toString());
  const at = tokens.findIndex(({ from, to }) => from < pos && pos <= to);
  const isName = tokens[at]?.kind === 'name';
  // A part of a vector, or a name that is being declared, is no word of the language.
  const isOwn = isName && (tokens[at - 1]?.text === '.' || /^(float|bool|vec\d)$/.test(tokens[at - 1]?.text));
  if (isOwn || tokens[at]?.kind === 'comment' || (!isName && !explicit)) return null;
  const locals = tokens.filter((token, i) => token.kind === 'name' && /^(float|bool|vec\d)$/.test(tokens[i - 1]?.text));
  const others = [...locals.map(({ text }) => text), ...keywords, ...constants.keys()];
  return {
    from: isName ? tokens[at].from : pos,
    options: [...words.map(completionOf), ...others.map((label) => ({ label }))],
    validFor: /^\w*$/,
  };
}

const theme = EditorView.theme(
  {
    '&': { flex: '1', minWidth: '0', fontSize: '11.5px' },
    '&.cm-focused': { outline: '0' },
    '.cm-scroller': { fontFamily: 'var(--code-font)', lineHeight: '16px' },
    '.cm-content': { padding: '2px 0', minHeight: 'var(--code-height, 0)', caretColor: 'var(--text)' },
    '.cm-line': { padding: '0 2px 0 6px' },
    '.cm-content ::selection': { background: 'color-mix(in srgb, var(--accent) 40%, transparent)' },
    '.cm-placeholder': { color: 'var(--faint)', opacity: '0.7' },
    '.token-comment': { color: 'var(--faint)' },
    '.token-sign': { color: 'var(--label)' },
    '.token-number': { color: 'var(--gpu)' },
    '.token-keyword': { color: 'var(--gizmo-field)' },
    '.token-function': { color: 'var(--warning)' },
    '.token-variable': { color: 'var(--cpu)' },
    '.token-parameter': { color: 'var(--accent)' },
    '.cm-lintRange-error': {
      backgroundImage: 'none',
      textDecoration: 'underline wavy var(--danger)',
      textDecorationSkipInk: 'none',
    },
    '.cm-lintPoint:after': { borderBottomColor: 'var(--danger)' },
    '.cm-tooltip': {
      border: '1px solid var(--line)',
      borderRadius: '6px',
      background: 'var(--raised)',
      color: 'var(--text)',
      boxShadow: 'var(--shadow)',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { minWidth: '200px', padding: '4px', fontFamily: 'var(--code-font)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '2px 6px', borderRadius: 'var(--radius)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--line)', color: 'var(--text)' },
    '.cm-completionMatchedText': { color: 'var(--accent)', textDecoration: 'none' },
    '.cm-completionDetail': { color: 'var(--faint)', fontStyle: 'normal' },
    '.cm-tooltip.cm-completionInfo': { width: '240px', padding: '6px 9px', lineHeight: '16px' },
  },
  { dark: true },
);

export function language(words: () => readonly Word[]): Extension {
  return [
    colours(words),
    autocompletion({ override: [(context) => complete(context, words())], icons: false, defaultKeymap: false }),
    EditorView.lineWrapping,
    theme,
  ];
}
