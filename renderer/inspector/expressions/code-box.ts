import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
  currentCompletions,
} from '@codemirror/autocomplete';
import { history, insertNewlineKeepIndent, isolateHistory, redo, standardKeymap, undo } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView as CodeView, keymap, placeholder } from '@codemirror/view';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { siteOf } from '../../../modules/fields/expressions/build';
import { splitDraft, withDraft } from '../../../modules/fields/expressions/drafts';
import { ExpressionError } from '../../../modules/fields/expressions/expression-error';
import { CheckedExpression, CheckedScript } from '../../../modules/fields/expressions/formulas';
import type { Field } from '../../../modules/fields/fields';
import type { Parameter } from '../../../modules/fields/parameters';
import type { Path } from '../../../modules/fields/validate';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import '../../ui/popup';
import { boxBeingTyped, type TypedBox } from '../../ui/typing';
import { pathProperty } from '../path-property';
import { language } from './code-extensions';
import { vocabularyOf, type Word } from './vocabulary';
import './word-list';

/** So that a name which is half typed is not called a fault. */
const pauseMilliseconds = 300;

const hints: Record<string, string> = { birth: 'size *= random(0.5, 1);', update: 'velocity += -4 * position * dt;' };

/** What the box shows of a value. */
function typedText(value: string): string {
  const { played, draft = played } = splitDraft(value);
  return draft.replace(/\r\n?/g, '\n');
}

/** An expression or a script. Its text is proposed in an `edit` event at each pause, as a draft if it has a fault. */
@customElement('kunai-code-box')
export class CodeBox extends EditorView implements TypedBox {
  static override styles = [
    baseStyles,
    css`
      :host {
        --code-font: ui-monospace, 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
        display: block;
      }
      .box {
        display: flex;
        align-items: start;
        border-radius: var(--radius);
        background: var(--well);
        color: var(--text);
      }
      .box:hover {
        box-shadow: inset 0 0 0 1px var(--line);
      }
      .box:focus-within {
        box-shadow: inset 0 0 0 1px var(--accent);
      }
      .box.faulty {
        box-shadow: inset 0 0 0 1px var(--danger);
      }
      .script {
        --code-height: 52px;
      }
      .code {
        display: flex;
        flex: 1;
      }
      kunai-popup {
        --control-height: 16px;
        flex: none;
        width: 14px;
        margin: 2px 2px 0 0;
      }
      kunai-popup span {
        color: var(--faint);
        line-height: 16px;
      }
      p {
        margin: 3px 0 2px;
        color: var(--danger);
        font-size: 11px;
        line-height: 14px;
        overflow-wrap: anywhere;
      }
    `,
  ];

  @property() label = '';
  @property({ attribute: false }) field!: Field;
  @property(pathProperty) path: Path = [];
  @property({ attribute: false }) value = '';
  @state() private fault = '';
  @query('.code') private holder!: HTMLElement;
  private view?: CodeView;
  private pause?: ReturnType<typeof setTimeout>;
  /** What the view was last brought up to date with. */
  private shown?: { place: string; value: string; parameters: readonly Parameter[] };

  /** Ends the run of typing, which is one step of the effect's undo. */
  commit(): void {
    if (boxBeingTyped.current !== this) return;
    this.offer();
    boxBeingTyped.set(undefined);
    this.editor.document.endGesture();
  }

  /** Takes the focus, with all of the text selected. */
  select(): void {
    this.view?.dispatch({ selection: { anchor: 0, head: this.text.length } });
    this.view?.focus();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    window.addEventListener('pointerdown', this.pressed, true);
  }

  override disconnectedCallback(): void {
    this.commit();
    super.disconnectedCallback();
    window.removeEventListener('pointerdown', this.pressed, true);
    this.view?.destroy();
    this.view = this.shown = undefined;
    this.requestUpdate();
  }

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const reference = (): TemplateResult =>
      html`<kunai-word-list
        .words=${this.words()}
        @insert=${({ detail }: CustomEvent<string>) => this.insert(detail)}
      ></kunai-word-list>`;
    // Letters and the clipboard are the text's. Ctrl and the function keys go on to the editor's commands.
    const keep = (event: Event): void => event.stopPropagation();
    const keepKey = (event: KeyboardEvent): unknown =>
      event.ctrlKey || event.metaKey || /^(F\d+|Escape)$/.test(event.key) || keep(event);
    return html`<div class="box ${this.field.kind} ${this.fault && 'faulty'}">
        <div class="code" @keydown=${keepKey} @copy=${keep} @cut=${keep} @paste=${keep} @drop=${keep}></div>
        <kunai-popup label="${this.label} reference" title="Names and functions" .content=${reference}
          ><span>?</span></kunai-popup
        >
      </div>
      ${this.fault ? html`<p role="alert">${this.fault}</p>` : nothing}`;
  }

  protected override updated(): void {
    if (!this.isConnected) return;
    const { value, shown, place } = this;
    const { parameters } = this.editor.document.effect;
    if (shown?.place === place && shown.value === value && shown.parameters === parameters) return;
    this.shown = { place, value, parameters };
    const view = (this.view ??= new CodeView({ parent: this.holder, root: this.shadowRoot! }));
    if (shown?.place !== place || (shown.value !== value && typedText(value) !== this.text))
      view.setState(this.stateFor(typedText(value)));
    // A parameter that has been added since may be what a draft lacked.
    if (shown?.place !== place || shown.parameters !== parameters) this.offer();
    else this.check();
  }

  /** Not every press moves the focus, and a box that kept it would take the next shortcut. */
  private readonly pressed = (press: PointerEvent): void => {
    if (!press.composedPath().includes(this)) this.view?.contentDOM.blur();
  };

  private get text(): string {
    return this.view!.state.doc.toString();
  }

  private get place(): string {
    return `${this.editor.document.generation} ${this.path.join()}`;
  }

  private words(): Word[] {
    return vocabularyOf(siteOf(this.field), this.editor.document.effect.parameters);
  }

  private stateFor(text: string): EditorState {
    const leave = (view: CodeView): boolean => (this.commit(), view.contentDOM.blur(), true);
    const isScript = this.field.kind === 'script';
    const keys = [
      ...completionKeymap,
      ...closeBracketsKeymap,
      { key: 'Tab', run: acceptCompletion },
      { key: 'Enter', run: isScript ? insertNewlineKeepIndent : leave, shift: insertNewlineKeepIndent },
      { key: 'Escape', run: leave },
      // With nothing left to undo here, the key goes on to the effect's history.
      { key: 'Mod-z', run: undo, shift: redo },
      { key: 'Mod-y', run: redo },
      ...standardKeymap,
    ];
    const extensions = [
      language(() => this.words()),
      history(),
      closeBrackets(),
      keymap.of(keys),
      placeholder(hints[siteOf(this.field)] ?? ''),
      CodeView.contentAttributes.of({ 'aria-label': this.label }),
      CodeView.updateListener.of(({ docChanged }) => docChanged && this.typed()),
      CodeView.domEventHandlers({ blur: () => this.commit() }),
    ];
    return EditorState.create({ doc: text, extensions });
  }

  /** It is a step of undo by itself, however soon it follows typing. */
  private insert(text: string): void {
    this.view!.dispatch(this.view!.state.replaceSelection(text), { annotations: isolateHistory.of('full') });
    this.view!.focus();
  }

  private typed(): void {
    if (boxBeingTyped.current !== this) {
      boxBeingTyped.set(this);
      this.editor.document.beginGesture();
    }
    this.awaitPause();
  }

  private awaitPause(): void {
    clearTimeout(this.pause);
    const paused = (): void => (this.isCompleting() ? this.awaitPause() : this.offer());
    this.pause = setTimeout(paused, pauseMilliseconds);
  }

  /** The list is open, and what has been typed is none of its words yet. */
  private isCompleting(): boolean {
    const { state } = this.view!;
    const word = state.wordAt(state.selection.main.head);
    const choices = currentCompletions(state);
    return choices.length > 0 && !choices.some(({ label }) => word && label === state.sliceDoc(word.from, word.to));
  }

  private offer(): void {
    clearTimeout(this.pause);
    const { text, value } = this;
    const { document, messages } = this.editor;
    const { effect } = document;
    const isNew = text !== typedText(value);
    const isValid = this.check();
    if (isValid && (isNew || splitDraft(value).draft !== undefined)) this.propose(text);
    if (!isNew || document.effect !== effect) return;
    // A text that is sound by itself can still pass a limit of the whole effect.
    const { refusal } = messages;
    this.propose(withDraft(value, text));
    if (isValid) messages.showRefusal(refusal);
  }

  private propose(detail: string): void {
    this.dispatchEvent(new CustomEvent('edit', { detail }));
  }

  /** Marks the first fault, and says whether there is none. */
  private check(): boolean {
    const { text, field } = this;
    const { parameters } = this.editor.document.effect;
    let fault: ExpressionError | undefined;
    try {
      if (field.kind === 'script') new CheckedScript(text, siteOf(field), parameters);
      else new CheckedExpression(text, field, parameters);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      fault = error;
    }
    const marks = fault ? [{ ...fault.span, severity: 'error' as const, message: fault.reason }] : [];
    this.view!.dispatch(setDiagnostics(this.view!.state, marks));
    this.fault = fault?.describe(text).replace(/^./, (letter) => letter.toUpperCase()) ?? '';
    return !fault;
  }
}
