import { html, type TemplateResult } from 'lit';
import type { Path } from '../../../modules/fields/validate';
import { isExpression } from '../../../modules/fields/values';
import { onEdit } from '../controls/control';
import './code-box';
import type { CodeBox } from './code-box';
import type { ModalField } from './conversions';
import './mode-menu';

/** A value beside the menu of its modes. `plain` is the control for any mode but an expression. */
export function modalControl(
  field: ModalField,
  label: string,
  path: Path,
  value: unknown,
  propose: (value: unknown) => void,
  plain: TemplateResult,
): TemplateResult {
  const code = (text: string): TemplateResult =>
    html`<kunai-code-box
      label=${label}
      .field=${field}
      .path=${path}
      .value=${text}
      @edit=${onEdit((expression: string) => propose({ expression }))}
    ></kunai-code-box>`;
  // The menu takes the focus back as it closes.
  const write = ({ target }: Event): unknown =>
    setTimeout(() => (target as Element).parentElement!.querySelector<CodeBox>('kunai-code-box')?.select());
  return html`<div class="modal">
    ${isExpression(value) ? code(value.expression) : plain}
    <kunai-mode-menu
      label=${label}
      .field=${field}
      .path=${path}
      .value=${value}
      @edit=${onEdit(propose)}
      @write=${write}
    ></kunai-mode-menu>
  </div>`;
}
