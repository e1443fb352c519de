import { dequal } from 'dequal';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Field } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import './controls/choice-menu';
import './controls/color/color-control';
import './controls/color/gradient-control';
import { onEdit } from './controls/control';
import './controls/curve/curve-control';
import './controls/data-box';
import './controls/flags-control';
import './controls/number-box';
import './controls/preset-control';
import './controls/range-control';
import './controls/text-box';
import './controls/vector-control';
import './group-control';
import './image-control';
import './list-cards';
import { fitsTable } from './list-table';
import { kindsWithParts, mixedControl } from './mixed-control';
import './model-control';
import { hasNameMenu } from './name-menu';
import './parameter-control';
import './system-control';
import { modalControl } from './expressions/modal-control';

/** The one place that knows which control edits which kind of field. */
export function fieldControl(
  field: Field,
  label: string,
  path: Path,
  value: unknown,
  propose: (value: unknown, part?: number) => void,
  peers: readonly unknown[],
): TemplateResult {
  if (!kindsWithParts.includes(field.kind) && peers.some((peer) => !dequal(peer, value)))
    return mixedControl(field, label, value, propose);
  const edited = onEdit(propose);
  if (field.kind === 'number' && field.presets)
    return html`<kunai-preset-control
      label=${label}
      .presets=${field.presets}
      .value=${value}
      @edit=${edited}
    ></kunai-preset-control>`;
  if (hasNameMenu(field))
    return html`<kunai-name-menu label=${label} .field=${field} .value=${value} @edit=${edited}></kunai-name-menu>`;
  switch (field.kind) {
    case 'number':
    case 'integer':
      return html`<kunai-number-box
        label=${label}
        .unit=${field.unit}
        .rules=${field}
        .value=${value}
        @edit=${edited}
      ></kunai-number-box>`;
    case 'vector':
      return html`<kunai-vector-control
        label=${label}
        .peers=${peers}
        .field=${field}
        .value=${value}
        @edit=${edited}
      ></kunai-vector-control>`;
    case 'curve':
      return modalControl(
        field,
        label,
        path,
        value,
        propose,
        html`<kunai-curve-control
          label=${label}
          .field=${field}
          .value=${value}
          @edit=${edited}
        ></kunai-curve-control>`,
      );
    case 'gradient':
      return modalControl(
        field,
        label,
        path,
        value,
        propose,
        html`<kunai-gradient-control
          label=${label}
          .max=${field.max ?? 1}
          .value=${value}
          @edit=${edited}
        ></kunai-gradient-control>`,
      );
    case 'script':
      return html`<kunai-code-box
        label=${label}
        .field=${field}
        .path=${path}
        .value=${value}
        @edit=${edited}
      ></kunai-code-box>`;
    case 'toggle':
      return html`<input
        type="checkbox"
        aria-label=${label}
        .checked=${live(value)}
        @change=${() => propose(!value)}
      />`;
    case 'text':
      return html`<kunai-text-box label=${label} .value=${value} @edit=${edited}></kunai-text-box>`;
    case 'data':
      return html`<kunai-data-box label=${label} .value=${value} @edit=${edited}></kunai-data-box>`;
    case 'image':
      return html`<kunai-image-control
        label=${label}
        .path=${path}
        .none=${field.none}
        .value=${value}
        @edit=${edited}
      ></kunai-image-control>`;
    case 'choice':
      return html`<kunai-choice-menu
        label=${label}
        .options=${field.options}
        .value=${value}
        @edit=${edited}
      ></kunai-choice-menu>`;
    case 'flags':
      return html`<kunai-flags-control
        label=${label}
        .options=${field.options}
        .value=${value}
        @edit=${edited}
      ></kunai-flags-control>`;
    case 'range':
      return html`<kunai-range-control
        label=${label}
        .peers=${peers}
        .field=${field}
        .value=${value}
        @edit=${edited}
      ></kunai-range-control>`;
    case 'color':
      return modalControl(
        field,
        label,
        path,
        value,
        propose,
        html`<kunai-color-control
          label=${label}
          .field=${field}
          .value=${value}
          @edit=${edited}
        ></kunai-color-control>`,
      );
    case 'model':
      return html`<kunai-model-control label=${label} .value=${value} @edit=${edited}></kunai-model-control>`;
    case 'system':
      return html`<kunai-system-control
        label=${label}
        .path=${path}
        .value=${value}
        @edit=${edited}
      ></kunai-system-control>`;
    case 'parameter':
      return html`<kunai-parameter-control
        label=${label}
        .field=${field}
        .path=${path}
        .value=${value}
        @edit=${edited}
      ></kunai-parameter-control>`;
    case 'group':
      return html`<kunai-group-control
        label=${label}
        .peers=${peers}
        .field=${field}
        .path=${path}
        .value=${value}
      ></kunai-group-control>`;
    case 'list':
      return fitsTable(field)
        ? html`<kunai-list-table
            label=${label}
            .field=${field}
            .path=${path}
            .value=${value}
            @edit=${edited}
          ></kunai-list-table>`
        : html`<kunai-list-cards
            label=${label}
            .field=${field}
            .path=${path}
            .value=${value}
            @edit=${edited}
          ></kunai-list-cards>`;
  }
}
