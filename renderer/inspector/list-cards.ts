import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { optionTitle } from './controls/choice-menu';
import { iconButton } from '../ui/icons';
import { ListControl } from './list-control';
import { shownFields } from './shown-fields';

/** A list with a card for each entry, and in it a row for each field that applies. */
@customElement('kunai-list-cards')
export class ListCards extends ListControl {
  static override styles = [
    ListControl.styles,
    css`
      .entry {
        /* With the padding, this lines the controls up with those outside the card. */
        --label-width: calc(var(--inspector-label-width) - 8px);
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 3px;
        padding: 2px 0 6px 8px;
      }
      header.row {
        gap: 0;
        font-weight: 600;
      }
      .caption {
        margin-right: 6px;
      }
    `,
  ];

  protected readonly stacked = false;

  protected renderEntry(index: number): TemplateResult {
    const entry = this.value[index];
    const label = this.entryLabel(index);
    const firstChoice = shownFields(this.field.item, entry).find(({ field }) => field.kind === 'choice');
    return html`<div class="entry" role="group" aria-label=${label}>
      <header class="row">
        <span class="caption">${index + 1}</span>
        <span class="grow ellipsis">${firstChoice && optionTitle(entry[firstChoice.name] as string)}</span>
        ${iconButton('duplicate', `Duplicate ${label}`, () => this.propose(this.value.toSpliced(index, 0, entry)))}
        ${this.renderRemove(index)}
      </header>
      ${this.renderFields(index)}
    </div>`;
  }
}
