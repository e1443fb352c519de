import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { baseStyles } from '../ui/base-styles';
import { icon } from '../ui/icons';

const tabs = [
  { name: 'inspector', label: 'Inspector', picture: 'sliders' },
  { name: 'parameters', label: 'Parameters', picture: 'parameters' },
  { name: 'check', label: 'Ship check', picture: 'gauge' },
] as const;

export type SideTab = (typeof tabs)[number]['name'];

/** Chooses what the right-hand column shows. It fires `choose` with the name of a tab. */
@customElement('kunai-side-tabs')
export class SideTabs extends LitElement {
  static override styles = [
    baseStyles,
    css`
      div {
        display: flex;
        padding: 0 4px;
        background: var(--panel);
      }
      button.quiet {
        height: 28px;
        padding: 0 8px;
        border-radius: 0;
      }
      button[aria-selected='true'] {
        color: var(--text);
        box-shadow: inset 0 -2px var(--accent);
      }
    `,
  ];

  @property() value: SideTab = 'inspector';

  protected override render(): TemplateResult {
    return html`<div role="tablist" @keydown=${(event: KeyboardEvent) => this.pressed(event)}>
      ${tabs.map(
        ({ name, label, picture }) =>
          html`<button
            class="quiet"
            role="tab"
            aria-selected=${name === this.value}
            tabindex=${name === this.value ? 0 : -1}
            @click=${() => this.dispatchEvent(new CustomEvent('choose', { detail: name }))}
          >
            ${icon(picture)}${label}
          </button>`,
      )}
    </div>`;
  }

  private pressed({ key }: KeyboardEvent): void {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
    const next = tabs.findIndex(({ name }) => name === this.value) + (key === 'ArrowLeft' ? -1 : 1);
    const other = [...this.renderRoot.querySelectorAll('button')].at(next % tabs.length)!;
    other.focus();
    other.click();
  }
}
