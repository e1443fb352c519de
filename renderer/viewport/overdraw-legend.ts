import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { overdrawLegend } from './stage/overdraw-legend';

/** What each colour of the heat map stands for. */
@customElement('kunai-overdraw-legend')
export class OverdrawLegend extends LitElement {
  static override styles = css`
    :host {
      display: flex;
      align-items: center;
      padding: 5px 8px;
      border-radius: 5px;
      background: color-mix(in srgb, var(--panel) 88%, transparent);
      color: var(--label);
      font-size: 11px;
      pointer-events: none;
    }
    span {
      margin-right: 8px;
    }
    div {
      width: 28px;
      padding-top: 2px;
      border-top: 7px solid;
      text-align: center;
    }
  `;

  protected override render(): TemplateResult {
    const steps = overdrawLegend.map(({ count, color }, i) => {
      const borderTopColor = `rgb(${color.map((channel) => channel * 255).join(' ')})`;
      return html`<div style=${styleMap({ borderTopColor })}>
        ${count}${i === overdrawLegend.length - 1 ? '+' : ''}
      </div>`;
    });
    return html`<span>Times shaded</span>${steps}`;
  }
}
