import { consume } from '@lit/context';
import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { basename } from 'pathe';
import { builtinPrefix } from '../../modules/prefab/references';
import { chooseAsset } from '../choose-asset';
import { Control } from '../controls/control';
import { type Editor, editorContext } from '../editor';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';
import './image-thumbnail';

const white = `${builtinPrefix}white`;

@customElement('kunai-image-control')
export class ImageControl extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: 43px minmax(0, 1fr);
        align-items: center;
        gap: 3px 8px;
      }
      kunai-image-thumbnail {
        grid-row: span 2;
        height: 43px;
      }
      button.grow {
        flex: 1;
      }
    `,
  ];

  @property({ attribute: false }) none?: string;
  @consume({ context: editorContext }) private editor!: Editor;

  protected override render(): TemplateResult {
    const { value, label } = this;
    return html`
      <kunai-image-thumbnail reference=${value}></kunai-image-thumbnail>
      <span class="ellipsis" title=${value}>${value === '' ? (this.none ?? 'Soft dot') : basename(value)}</span>
      <div class="row">
        <button class="grow" aria-label="Choose ${label}" @click=${() => this.choose()}>Choose…</button>
        ${iconButton('square', 'Use a plain square', () => this.propose(white), value === white)}
        ${iconButton('close', `Clear ${label}`, () => this.propose(''), value === '')}
      </div>
    `;
  }

  private async choose(): Promise<void> {
    const path = await chooseAsset(this.editor, 'image');
    if (path !== null) this.propose(path);
  }
}
