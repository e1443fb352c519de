import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { NumberField } from '../../../modules/fields/fields';
import './choice-menu';
import { Control, onEdit } from './control';
import { formatNumber } from './number-text';

/** A number that is picked by name. One from a file or a drag that has no name is listed as it is. */
@customElement('kunai-preset-control')
export class PresetControl extends Control<number> {
  @property({ attribute: false }) presets: NonNullable<NumberField['presets']> = {};

  protected override render(): TemplateResult {
    const { presets, value } = this;
    const current = Object.keys(presets).find((name) => presets[name] === value) ?? formatNumber(value);
    return html`<kunai-choice-menu
      label=${this.label}
      .options=${[...new Set([...Object.keys(presets), current])]}
      .titleOf=${String}
      .value=${current}
      @edit=${onEdit((name: string) => this.propose(presets[name] ?? value))}
    ></kunai-choice-menu>`;
  }
}
