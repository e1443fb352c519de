import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { builtinBitmap } from '../../modules/assets/images/builtin-bitmap';
import { decodeInPage } from '../../modules/assets/images/decode-in-page';
import { builtinPrefix, isFileReference } from '../../modules/format/builtin';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';

const side = 96;

const warn = (): TemplateResult => icon('warning');

/** The whole image, in its own proportions. */
async function canvasOf(image: ImageBitmap | ImageData): Promise<HTMLCanvasElement> {
  const scale = side / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((length) => Math.ceil(length * scale));
  const small = await createImageBitmap(image, { resizeWidth: width, resizeHeight: height, resizeQuality: 'medium' });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(small);
  return canvas;
}

export async function thumbnailOf(file: Uint8Array): Promise<HTMLCanvasElement> {
  const { bitmap } = await decodeInPage(file, {});
  return canvasOf(bitmap).finally(() => bitmap.close());
}

async function paintBuiltin(reference: string): Promise<HTMLCanvasElement> {
  const { data, width } = builtinBitmap(reference.slice(builtinPrefix.length).toLowerCase() || 'dot');
  return canvasOf(new ImageData(new Uint8ClampedArray(data), width));
}

@customElement('kunai-image-thumbnail')
export class ImageThumbnail extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) / minmax(0, 1fr);
        place-items: center;
        overflow: hidden;
        border-radius: var(--radius);
        background: var(--well);
        color: var(--warning);
      }
      canvas {
        width: 100%;
        height: 100%;
        min-height: 0;
        object-fit: contain;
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
    if (!isFileReference(reference))
      return html`${guard([reference], () => until(paintBuiltin(reference).catch(warn)))}`;
    const isLoaded = preview.assets.isLoaded(reference);
    return html`${guard([reference, isLoaded], () => (isLoaded ? until(this.paint(reference).catch(warn)) : undefined))}`;
  }

  private async paint(reference: string): Promise<HTMLCanvasElement> {
    return thumbnailOf(await this.editor.host.readAsset(reference));
  }
}
