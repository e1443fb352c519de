import { css, html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import type { Comparison } from './comparison';
import { adapterNames } from './labels';

export const comparisonStyles = [
  baseStyles,
  css`
    p {
      margin: 0;
    }
    .cpu {
      color: var(--cpu);
    }
    .gpu {
      color: var(--gpu);
    }
    .key {
      display: flex;
      gap: 12px;
      font-size: 11px;
      white-space: nowrap;
    }
    .key span {
      flex: none;
    }
    .key span::before {
      content: '● ' / '';
    }
  `,
];

/** A part of the comparison panel. */
export abstract class ComparisonView extends EditorView {
  @property({ attribute: false }) comparison!: Comparison;

  protected watched(): Store[] {
    return [this.comparison];
  }

  protected renderKey(): TemplateResult {
    return html`<span class="cpu">CPU</span><span class="gpu">${adapterNames[this.comparison.adapter]}</span>`;
  }
}
