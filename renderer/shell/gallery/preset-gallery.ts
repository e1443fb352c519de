import { css, html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import type { Editor } from '../editor';
import { baseStyles } from '../../ui/base-styles';
import { modalStyles } from '../../ui/modal';
import { Sheet } from '../../ui/sheet';
import { presetSearch, presetSearchStyles } from './preset-cards';

/** The presets, over an open effect. */
@customElement('kunai-preset-gallery')
export class PresetGallery extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    presetSearchStyles,
    css`
      wa-dialog::part(dialog) {
        width: 1120px;
        height: 760px;
      }
      footer {
        padding: 9px 18px;
        border-top: 1px solid var(--seam);
      }
    `,
  ];

  @query('input') private searchBox!: HTMLInputElement;

  constructor(private readonly editor: Editor) {
    super();
  }

  protected override render(): TemplateResult {
    return this.renderFrame(
      'Presets',
      html`<kunai-preset-cards
          .editor=${this.editor}
          @choose=${() => this.close()}
          @leave=${() => this.searchBox.focus()}
        ></kunai-preset-cards>
        <footer class="caption">
          A preset opens as a new effect. Saving copies its textures and models beside it.
        </footer>`,
      presetSearch(this),
    );
  }
}
