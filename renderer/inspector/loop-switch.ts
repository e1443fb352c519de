import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { memoized } from '../../modules/base/memoized';
import { loops } from '../../modules/compiler/nesting/playback';
import { setLooping } from '../document/loop-switch';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';

const isLooping = memoized(loops);

/** Has the whole effect loop or play once. */
@customElement('kunai-loop-switch')
export class LoopSwitch extends EditorView {
  static override styles = [
    baseStyles,
    css`
      button.quiet,
      button.quiet:hover {
        gap: 6px;
        background: none;
      }
      .track {
        width: 24px;
        height: 14px;
        padding: 2px;
        border-radius: 7px;
        background: var(--line);
      }
      .track::before {
        content: '';
        display: block;
        width: 10px;
        height: 10px;
        border-radius: 5px;
        background: var(--label);
      }
      [aria-checked='true'] .track {
        background: var(--accent);
      }
      [aria-checked='true'] .track::before {
        margin-left: 10px;
        background: var(--well);
      }
      :focus-visible {
        outline-offset: 1px;
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const { document, messages } = this.editor;
    const isOn = isLooping(document.expanded);
    return html`<button
      class="quiet"
      role="switch"
      aria-label="Loop the effect"
      aria-checked=${isOn}
      title=${isOn ? 'The effect loops. Switch off to have all of it play once.' : 'The effect plays once. Switch on to have all of it loop.'}
      @click=${() => messages.attempt('Loop', () => setLooping(document, !isOn))}
    >
      Loop<span class="track"></span>
    </button>`;
  }
}
