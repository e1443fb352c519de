import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { baseStyles } from '../ui/base-styles';
import { shareOf } from '../ui/drag';
import { takeKey } from '../ui/keys';
import { roundTo } from '../ui/numbers';
import type { Marker } from './markers';
import { across, dragSeconds, nudgeSeconds } from './time-input';

export interface MarkerActions {
  move(index: number, time: number): void;
  remove(index: number): void;
  add?(seconds: number): void;
  /** What a click on it opens. */
  editor(index: number): TemplateResult;
}

/** A row of named moments. Each can be dragged, and opens its editor when it is clicked. */
@customElement('kunai-marker-lane')
export class MarkerLane extends LitElement {
  static override styles = [
    baseStyles,
    css`
      .lane {
        position: relative;
        height: 100%;
        touch-action: none;
      }
      .marker {
        position: absolute;
        top: 2px;
        min-width: 7px;
        height: 16px;
        padding: 0 5px 0 4px;
        border-left: 2px solid var(--tint);
        border-radius: 0 8px 8px 0;
        background: color-mix(in srgb, var(--tint) 26%, var(--well));
        color: var(--text);
        font-size: 11px;
        cursor: ew-resize;
      }
      .marker:is(:hover, .open) {
        z-index: 1;
        max-width: none !important;
        background: color-mix(in srgb, var(--tint) 45%, var(--well));
      }
      .marker.open {
        anchor-name: --open;
      }
      .marker.idle {
        border-left-style: dotted;
        opacity: 0.55;
      }
      .marker:focus-visible {
        outline: 1px solid var(--text);
      }
      .echo {
        position: absolute;
        top: 5px;
        height: 10px;
        border-left: 2px solid var(--tint);
        opacity: 0.55;
      }
      [popover] {
        inset: auto;
        margin: 6px 0;
        padding: 10px 10px 10px 14px;
        border: 1px solid var(--line);
        border-radius: 6px;
        background: var(--raised);
        color: var(--text);
        box-shadow: var(--shadow);
        position-anchor: --open;
        position-area: top span-right;
        position-try-fallbacks: flip-inline;
      }
    `,
  ];

  /** What each marker is, such as `Cue`. */
  @property() noun = '';
  @property({ attribute: false }) markers: readonly Marker[] = [];
  @property({ attribute: false }) actions!: MarkerActions;
  /** Of the ruler, in seconds. */
  @property({ type: Number }) length = 1;
  @state() private opened: number | undefined;
  @query('[popover]') private box!: HTMLElement;
  private count = 0;

  async open(index: number): Promise<void> {
    await this.updateComplete;
    this.box.hidePopover();
    this.opened = index;
    await this.updateComplete;
    this.box.showPopover();
  }

  protected override willUpdate(): void {
    // Another marker may have taken its index.
    if (this.markers.length < this.count) this.box.hidePopover();
    this.count = this.markers.length;
  }

  protected override render(): TemplateResult {
    const { markers, opened, length } = this;
    const add = (event: MouseEvent): void => {
      if (event.target === event.currentTarget) this.actions.add?.(shareOf(this, event).x * length);
    };
    const echoes = markers.flatMap((marker) => marker.echoes);
    return html`<div class="lane" @dblclick=${add}>
        ${echoes.map((time) => html`<div class="echo" style=${styleMap({ left: across(time, length) })}></div>`)}
        ${markers.map((marker, index) => this.renderMarker(marker, index))}
      </div>
      <div
        popover
        role="dialog"
        aria-label=${this.noun}
        @beforetoggle=${({ newState }: ToggleEvent) => newState === 'closed' && (this.opened = undefined)}
      >
        ${opened === undefined ? nothing : this.actions.editor(opened)}
      </div>`;
  }

  private renderMarker({ name, time, at, idle }: Marker, index: number): TemplateResult {
    const { length, actions } = this;
    const next = Math.min(Infinity, ...this.markers.map((other) => (other.at > at ? other.at : Infinity)));
    const maxWidth = next < length ? `calc(${across(next - at, length)} - 2px)` : 'none';
    const move = (seconds: number): void => actions.move(index, roundTo(Math.max(time + seconds, 0), 1e-6));
    const open = (): void => void this.open(index);
    const keyPressed = (event: KeyboardEvent): void => {
      takeKey(event, { Enter: open, Delete: () => actions.remove(index) });
      nudgeSeconds(event, move);
    };
    return html`<div
      class="marker ellipsis ${idle ? 'idle' : ''} ${index === this.opened ? 'open' : ''}"
      style=${styleMap({ left: across(at, length), maxWidth })}
      role="slider"
      tabindex="0"
      aria-label="${this.noun} ${name}"
      aria-valuemin="0"
      aria-valuemax=${Math.max(length, time)}
      aria-valuenow=${time}
      title="${name}: ${time} s. ${idle ?? 'Drag it, or click to edit it'}"
      @pointerdown=${(press: PointerEvent) => dragSeconds(press, this, length, move, open)}
      @keydown=${keyPressed}
    >
      ${name}
    </div>`;
  }
}
