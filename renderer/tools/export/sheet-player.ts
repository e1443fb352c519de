import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { baseStyles } from '../../ui/base-styles';

const backdrops = ['Checker', 'Dark', 'Light'] as const;

/** Plays baked frames over a choice of backdrop. With none it shows its children. */
@customElement('kunai-sheet-player')
export class SheetPlayer extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        gap: 8px;
      }
      .well {
        display: grid;
        place-content: center;
        justify-items: center;
        gap: 8px;
        height: 256px;
        overflow: hidden;
        border-radius: var(--radius);
        background: var(--well);
      }
      canvas {
        max-width: 256px;
        max-height: 256px;
      }
      .row button {
        width: 16px;
        height: 16px;
        padding: 0;
        box-shadow: inset 0 0 0 1px var(--line);
      }
      .row [aria-pressed='true'] {
        outline: 1px solid var(--accent);
        outline-offset: 1px;
      }
      .row {
        gap: 6px;
      }
      :host [data-backdrop='Checker'] {
        background: var(--checker);
      }
      :host canvas[data-backdrop='Checker'] {
        background-size: 16px 16px;
      }
      :host [data-backdrop='Dark'] {
        background: #000;
      }
      :host [data-backdrop='Light'] {
        background: #dfe3ea;
      }
    `,
  ];

  @property({ attribute: false }) frames: readonly ImageData[] = [];
  @property({ attribute: false }) fps = 1;
  @property() caption = '';
  @state() private backdrop: (typeof backdrops)[number] = 'Checker';
  @query('canvas') private canvas?: HTMLCanvasElement;
  private timer?: number;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.timer);
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has('frames')) return;
    const { frames, fps, canvas } = this;
    const began = performance.now();
    const draw = (): void => {
      const frame = Math.floor(((performance.now() - began) * fps) / 1000) % frames.length;
      canvas?.getContext('2d')!.putImageData(frames[frame], 0, 0);
    };
    clearInterval(this.timer);
    draw();
    if (frames.length > 1) this.timer = window.setInterval(draw, 1000 / fps);
  }

  protected override render(): TemplateResult {
    const [first] = this.frames;
    const swatches = backdrops.map(
      (name) =>
        html`<button
          data-backdrop=${name}
          title=${name}
          aria-label=${name}
          aria-pressed=${name === this.backdrop}
          @click=${() => (this.backdrop = name)}
        ></button>`,
    );
    const picture = first
      ? html`<canvas width=${first.width} height=${first.height} data-backdrop=${this.backdrop}></canvas>`
      : html`<slot></slot>`;
    return html`<div class="well">${picture}</div>
      <div class="row"><span class="caption grow ellipsis">${this.caption}</span>${swatches}</div>`;
  }
}
