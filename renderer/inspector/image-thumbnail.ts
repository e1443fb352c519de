import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { decodeInPage } from '../../modules/assets/images/decode-in-page';
import { isFileReference } from '../../modules/format/references';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';

const side = 96;

@customElement('kunai-image-thumbnail')
export class ImageThumbnail extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        place-items: center;
        overflow: hidden;
        border-radius: var(--radius);
        background: var(--well);
        color: var(--warning);
      }
      canvas,
      div {
        width: 100%;
        aspect-ratio: 1;
      }
      .dot {
        background: radial-gradient(closest-side, white, #fff6 45%, transparent 90%);
      }
      .square {
        width: 70%;
        background: white;
      }
    `,
  ];

  @property() reference = '';

  protected watched(): Store[] {
    return [this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { reference } = this;
    const { preview } = this.editor;
    if (preview.assets.isFaulty(reference)) return icon('warning');
    if (!isFileReference(reference)) return html`<div class=${reference === 'builtin:white' ? 'square' : 'dot'}></div>`;
    const isLoaded = preview.assets.isLoaded(reference);
    return html`${guard([reference, isLoaded], () => (isLoaded ? until(this.paint(reference).catch(() => icon('warning'))) : undefined))}`;
  }

  private async paint(reference: string): Promise<HTMLCanvasElement> {
    const bytes = await this.editor.host.readAsset(reference);
    const options: ImageBitmapOptions = { resizeWidth: side, resizeHeight: side, resizeQuality: 'medium' };
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap((await decodeInPage(bytes, options)).bitmap);
    return canvas;
  }
}
