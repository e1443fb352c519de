import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Control } from '../inspector/controls/control';
import { drag } from '../ui/drag';
import { clamp } from '../ui/numbers';

const keyStep = 16;

/** The seam beside a panel. It proposes the panel's size, or `undefined` for the default, then fires `settle`. */
@customElement('kunai-panel-splitter')
export class PanelSplitter extends Control<number | undefined> {
  static override styles = css`
    :host {
      position: relative;
      z-index: 2;
    }
    div {
      position: absolute;
      inset: 0 -3px;
      outline: 0;
      background-clip: content-box;
      padding: 0 2px;
      cursor: col-resize;
      touch-action: none;
      transition: background-color 0.1s 0.1s;
    }
    div:is(:hover, :active, :focus-visible) {
      background-color: var(--accent);
    }
  `;

  /** Where the panel lies. */
  @property() side: 'left' | 'right' = 'left';
  @property({ type: Number }) min = 0;
  @property({ type: Number }) max = Infinity;

  protected override render(): TemplateResult {
    return html`<div
      role="separator"
      tabindex="0"
      title="Drag to resize. Double-click to reset."
      aria-label=${this.label}
      aria-orientation="vertical"
      aria-valuenow=${this.value!}
      aria-valuemin=${this.min}
      aria-valuemax=${this.max}
      @pointerdown=${this.press}
      @dblclick=${() => this.settleOn(undefined)}
      @keydown=${this.pressKey}
    ></div>`;
  }

  private moved(from: number, pixels: number): number {
    return Math.round(clamp(from + (this.side === 'left' ? pixels : -pixels), this.min, this.max));
  }

  private settleOn(size: number | undefined): void {
    this.propose(size);
    this.dispatchEvent(new Event('settle'));
  }

  private press(press: PointerEvent): void {
    const from = this.value!;
    drag(press, ({ clientX }) => this.propose(this.moved(from, clientX - press.clientX)), {
      end: (how) => how !== 'clicked' && this.dispatchEvent(new Event('settle')),
    });
  }

  private pressKey(event: KeyboardEvent): void {
    const pixels = { ArrowLeft: -keyStep, ArrowRight: keyStep }[event.key];
    if (pixels === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    this.settleOn(pixels && this.moved(this.value!, pixels));
  }
}
