import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Field, ListField } from '../../modules/fields/fields';
import { ListControl } from './list-control';

const mostColumns = 5;
const narrowKinds: readonly Field['kind'][] = ['number', 'integer', 'curve', 'toggle'];

/** Whether every entry has the same few narrow fields. */
export function fitsTable({ item }: ListField): boolean {
  const fields = Object.values(item);
  return fields.length <= mostColumns && fields.every(({ kind, when }) => narrowKinds.includes(kind) && !when);
}

/** A list with a line for each entry. */
@customElement('kunai-list-table')
export class ListTable extends ListControl {
  static override styles = [
    ListControl.styles,
    css`
      .entry {
        display: flex;
        align-items: end;
        padding: 2px 0 5px 5px;
      }
      .cells {
        display: flex;
        flex-wrap: wrap;
        gap: 3px;
      }
      kunai-field-row {
        flex: 1 1 auto;
        min-width: 46px;
      }
      .curve {
        flex: 3 1 84px;
      }
      .expression {
        flex-basis: 100%;
        order: 1;
      }
    `,
  ];

  protected readonly stacked = true;

  protected renderEntry(index: number): TemplateResult {
    return html`<div class="entry">
      <div class="cells grow">${this.renderFields(index)}</div>
      ${this.renderRemove(index)}
    </div>`;
  }
}
