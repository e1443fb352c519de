import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Control } from '../inspector/controls/control';
import type { LoopRange } from '../viewport/preview/timing';
import { baseStyles } from '../ui/base-styles';
import { shareOf } from '../ui/drag';
import { clamp } from '../ui/numbers';
import { movedRange, type RangePiece } from './range-edits';
import { across, dragSeconds, nudgeSeconds } from './time-input';

/** The loop range, above the ruler. A drag on the bare strip draws a new one, and a double click clears it. */
@customElement('kunai-loop-strip')
export class LoopStrip extends Control<LoopRange | undefined> {
  static override styles = [
    baseStyles,
    css`
      .strip {
        position: relative;
        height: 9px;
        border-radius: var(--radius) var(--radius) 0 0;
        background: var(--raised);
        cursor: crosshair;
        touch-action: none;
      }
      [role='slider'] {
        position: absolute;
        height: 100%;
      }
      .whole {
        background: color-mix(in srgb, var(--accent) 45%, transparent);
        cursor: grab;
      }
      .start,
      .end {
        width: 8px;
        margin-left: -4px;
        border-radius: 2px;
        background: var(--accent);
        cursor: ew-resize;
      }
      [role='slider']:focus-visible {
        outline-color: var(--text);
      }
    `,
  ];

  @property({ type: Number }) length = 1;
  @property({ type: Number }) step = 1;

  protected override render(): TemplateResult {
    const range = this.value;
    return html`<div
      class="strip"
      title="Drag to loop a range. Double-click to clear it"
      @pointerdown=${(press: PointerEvent) => this.drawRange(press)}
      @dblclick=${() => this.propose(undefined)}
    >
      ${range ? (['whole', 'start', 'end'] as const).map((piece) => this.renderPiece(range, piece)) : nothing}
    </div>`;
  }

  private renderPiece(range: LoopRange, piece: RangePiece): TemplateResult {
    const { length, step } = this;
    const move = (seconds: number): void => this.propose(movedRange(range, piece, seconds, length, step));
    const at = piece === 'end' ? range.end : range.start;
    const width = piece === 'whole' ? across(range.end - range.start, length) : undefined;
    return html`<div
      class=${piece}
      style=${styleMap({ left: across(at, length), width })}
      role="slider"
      tabindex="0"
      aria-label="Loop ${piece === 'whole' ? 'range' : piece}"
      aria-valuemin="0"
      aria-valuemax=${length}
      aria-valuenow=${at.toFixed(2)}
      @pointerdown=${(press: PointerEvent) => dragSeconds(press, this, length, move)}
      @keydown=${(event: KeyboardEvent) => nudgeSeconds(event, move)}
    ></div>`;
  }

  private drawRange(press: PointerEvent): void {
    const { length } = this;
    const start = shareOf(this, press).x * length;
    dragSeconds(press, this, length, (seconds) => this.propose({ start, end: clamp(start + seconds, 0, length) }));
  }
}
