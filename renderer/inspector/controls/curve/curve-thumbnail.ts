import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Curves } from './curve-modes';
import { drawCurves, extentOf, Plot, plotStyles } from './curve-plot';

@customElement('kunai-curve-thumbnail')
export class CurveThumbnail extends LitElement {
  static override styles = [
    plotStyles,
    css`
      :host {
        position: relative;
        display: block;
      }
      svg {
        position: absolute;
        width: 100%;
        height: 100%;
        left: 0;
      }
    `,
  ];

  @property({ attribute: false }) value!: Curves;

  protected override render(): TemplateResult {
    const plot = new Plot(extentOf(this.value), 120, 14);
    return html`<svg viewBox="0 -3 120 20" preserveAspectRatio="none">${drawCurves(this.value, plot)}</svg>`;
  }
}
