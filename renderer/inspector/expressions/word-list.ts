import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { baseStyles } from '../../ui/base-styles';
import type { Word } from './vocabulary';

const headings = { parameter: 'Parameters', variable: 'Values', function: 'Functions' };

/** The reference for one field. A click on an entry asks, in an `insert` event, for its example. */
@customElement('kunai-word-list')
export class WordList extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-auto-rows: max-content;
        width: 380px;
        max-height: min(420px, 45vh);
        overflow: auto;
      }
      h2 {
        margin: 10px 6px 3px;
      }
      p.caption {
        margin: 0 6px;
      }
      button {
        display: block;
        height: auto;
        padding: 4px 6px;
        background: none;
        line-height: 16px;
        text-align: left;
        white-space: normal;
      }
      code {
        font: 11.5px var(--code-font);
      }
      .parameter {
        color: var(--accent);
      }
      .variable {
        color: var(--cpu);
      }
      .function {
        color: var(--warning);
      }
      .detail,
      .example {
        color: var(--faint);
      }
      .help,
      .example {
        display: block;
      }
    `,
  ];

  @property({ attribute: false }) words: readonly Word[] = [];

  protected override render(): TemplateResult {
    const sections = Object.entries(headings).map(([kind, heading]) => {
      const words = this.words.filter((word) => word.kind === kind);
      return words.length > 0
        ? html`<h2>${heading}</h2>
            ${words.map((word) => this.renderWord(word))}`
        : nothing;
    });
    return html`<p class="caption">
        GLSL's syntax: <code>+ - * / %</code>, <code>a > b ? x : y</code>, <code>vec3(1, 0, 0).xz</code>,
        <code>float d = 2;</code> and <code>if</code>. Click an entry to insert it.
      </p>
      ${sections}`;
  }

  private renderWord({ kind, name, detail, help, example }: Word): TemplateResult {
    const insert = (): void => {
      this.closest<HTMLElement>('[popover]')?.hidePopover();
      this.dispatchEvent(new CustomEvent('insert', { detail: example ?? name }));
    };
    return html`<button @click=${insert}>
      <code class=${kind}>${name}</code><code class="detail">${kind === 'function' ? '' : ' '}${detail}</code>
      <span class="help">${help}</span>
      ${example ? html`<code class="example">${example}</code>` : nothing}
    </button>`;
  }
}
