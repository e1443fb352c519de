import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Wait } from './preview/side';

const details: Record<Wait, string> = {
  start: 'You can go on editing.',
  edit: 'Your edit shows in a moment.',
};

/** Over a picture whose GPU kernels are compiling. It comes in late, so that a short wait shows nothing. */
@customElement('kunai-compile-note')
export class CompileNote extends LitElement {
  static override styles = css`
    :host {
      position: absolute;
      top: 44px;
      left: 50%;
      translate: -50%;
      display: grid;
      grid-template-columns: auto auto;
      align-items: center;
      gap: 0 9px;
      padding: 6px 14px 6px 11px;
      border-radius: 8px;
      background: color-mix(in srgb, var(--panel) 88%, transparent);
      font-size: 11px;
      line-height: 14px;
      white-space: nowrap;
      pointer-events: none;
      animation: arrive 0.3s 0.25s backwards;
    }
    i {
      grid-row: span 2;
      width: 7px;
      height: 7px;
      border-radius: 50%;
      background: var(--gpu);
    }
    @media (prefers-reduced-motion: no-preference) {
      i {
        animation: arrive 1s ease-in-out infinite alternate;
      }
    }
    span {
      color: var(--faint);
    }
    @keyframes arrive {
      from {
        opacity: 0;
      }
    }
  `;

  @property({ attribute: false }) wait!: Wait;

  protected override render(): TemplateResult {
    return html`<i></i>Compiling for the GPU <span>${details[this.wait]}</span>`;
  }
}
