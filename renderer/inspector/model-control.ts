import { consume } from '@lit/context';
import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { basename } from 'pathe';
import { titleCase } from '../../modules/fields/fields';
import { builtinModels } from '../../modules/simulation/builtin-models';
import { builtinPrefix } from '../../modules/format/builtin';
import { chooseAsset } from '../shell/choose-asset';
import './controls/choice-menu';
import { Control, onEdit } from './controls/control';
import { type Editor, editorContext } from '../shell/editor';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';

function titleOf(reference: string): string {
  if (reference === '') return 'None';
  return builtinModels.includes(reference) ? titleCase(reference.slice(builtinPrefix.length)) : basename(reference);
}

/** A built-in model, a file, or none. */
@customElement('kunai-model-control')
export class ModelControl extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        gap: 3px;
      }
    `,
  ];

  @consume({ context: editorContext }) private editor!: Editor;

  protected override render(): TemplateResult {
    const { value, label } = this;
    return html`
      <kunai-choice-menu
        class="grow"
        label=${label}
        title=${value}
        .options=${[...new Set(['', ...builtinModels, value])]}
        .titleOf=${titleOf}
        .value=${value}
        @edit=${onEdit((reference: string) => this.propose(reference))}
      ></kunai-choice-menu>
      ${iconButton('folder', `Choose ${label}`, () => this.choose())}
      ${iconButton('close', `Clear ${label}`, () => this.propose(''), value === '')}
    `;
  }

  private async choose(): Promise<void> {
    const path = await chooseAsset(this.editor, 'model');
    if (path !== null) this.propose(path);
  }
}
