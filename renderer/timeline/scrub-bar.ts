import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Control } from '../inspector/controls/control';
import { baseStyles } from '../ui/base-styles';
import { drag, shareOf } from '../ui/drag';
import { clamp, ticks } from '../ui/numbers';

/** A ruler of seconds with a playhead. The arrow keys move it by `step`. */
@customElement('kunai-scrub-bar')
export class ScrubBar extends Control<number> {
  static override styles = [
    baseStyles,
    css`
      [role='slider'] {
        position: relative;
        height: 22px;
        overflow: hidden;
        border-radius: 0 0 var(--radius) var(--radius);
        background: var(--well);
        cursor: ew-resize;
        touch-action: none;
      }
      .tick {
        position: absolute;
        bottom: 0;
        height: 5px;
        border-left: 1px solid var(--line);
      }
      .tick.major {
        height: 100%;
        padding: 1px 4px;
        color: var(--faint);
        font-size: 10px;
      }
      .played {
        position: absolute;
        inset: 0 auto 0 0;
        border-right: 2px solid var(--accent);
        background: var(--accent-wash);
      }
    `,
  ];

  @property({ type: Number }) length = 1;
  @property({ type: Number }) step = 1;

  protected override render(): TemplateResult {
    const across = (time: number): string => `${(100 * time) / this.length}%`;
    const tick = (time: number, text?: string): TemplateResult =>
      html`<span class="tick ${text ? 'major' : ''}" style=${styleMap({ left: across(time) })}>${text}</span>`;
    const majors = ticks(0, this.length, 8);
    const minors = Array.from({ length: majors.length * 5 }, (_, i) => (i * majors[1]) / 5);
    return html`<div
      role="slider"
      tabindex="0"
      aria-label=${this.label}
      aria-valuemin="0"
      aria-valuemax=${this.length}
      aria-valuenow=${this.value.toFixed(2)}
      @pointerdown=${(press: PointerEvent) => this.pressed(press)}
      @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
    >
      ${minors.map((time) => tick(time))} ${majors.map((time) => tick(time, `${time}s`))}
      <div class="played" style=${styleMap({ width: across(this.value) })}></div>
    </div>`;
  }

  private pressed(press: PointerEvent): void {
    const follow = (event: PointerEvent): void => this.propose(clamp(shareOf(this, event).x, 0, 1) * this.length);
    drag(press, follow, { fromPress: true });
  }

  private keyPressed({ key }: KeyboardEvent): void {
    const { value, step, length } = this;
    const times: Record<string, number> = { ArrowLeft: value - step, ArrowRight: value + step, Home: 0, End: length };
    if (key in times) this.propose(clamp(times[key], 0, length));
  }
}
