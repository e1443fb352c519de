import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Field } from '../../modules/fields/fields';
import { onEdit } from './controls/control';

/** Their own controls show which of their parts differ. */
export const kindsWithParts: readonly Field['kind'][] = ['vector', 'range', 'group'];

/** For a field in which the selected systems differ. `value` is that of the primary one. */
export function mixedControl(
  field: Field,
  label: string,
  value: unknown,
  propose: (value: unknown) => void,
): TemplateResult {
  const edited = onEdit(propose);
  if (field.kind === 'toggle')
    return html`<input
      type="checkbox"
      aria-label=${label}
      .indeterminate=${live(true)}
      @change=${() => propose(true)}
    />`;
  if (field.kind === 'choice')
    return html`<kunai-choice-menu mixed label=${label} .options=${field.options} @edit=${edited}></kunai-choice-menu>`;
  if (typeof value === 'number' && !(field.kind === 'number' && field.presets))
    return html`<kunai-number-box
      mixed
      label=${label}
      .unit=${field.unit}
      .value=${value}
      @edit=${edited}
    ></kunai-number-box>`;
  return html`<button
    class="mixed"
    aria-label="${label}: mixed, make the same"
    title="The selected systems differ. Click to give them all the value of the one selected last."
    @click=${() => propose(value)}
  >
    Mixed<span class="caption">Make the same</span>
  </button>`;
}
