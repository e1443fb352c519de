import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { type StyleInfo, styleMap } from 'lit/directives/style-map.js';
import type { SignalTimes } from '../../modules/authoring/signal-times';
import type { System } from '../../modules/format/effect';
import { isContainer } from '../../modules/format/nesting';
import { baseStyles } from '../ui/base-styles';
import { homingTrackOf } from './homing-track';
import { across, dragSeconds, nudgeSeconds } from './time-input';
import { type Grip, type Track, type TrackEdit, trackOf, wholeRun } from './track';

const warnings: Record<string, string> = {
  'burst late': '. It is past the duration, and never fires',
  'arrival late': '. Some particles die before they arrive',
};

/** One system's bar. It proposes a `TrackEdit` in an `edit` event, and fires `pick` when it is taken hold of. */
@customElement('kunai-track-lane')
export class TrackLane extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        --tint: var(--faint);
        position: relative;
        touch-action: none;
      }
      :host([selected]) {
        --tint: var(--accent);
      }
      div,
      svg {
        position: absolute;
        top: 3px;
        height: 14px;
      }
      svg {
        width: 100%;
        pointer-events: none;
      }
      path {
        vector-effect: non-scaling-stroke;
      }
      .seams {
        stroke: var(--well);
        stroke-width: 2;
      }
      .echoes {
        stroke: var(--text);
        stroke-opacity: 0.55;
      }
      .repeats {
        background: color-mix(in srgb, var(--tint) 20%, transparent);
      }
      .tail {
        background: linear-gradient(90deg, color-mix(in srgb, var(--tint) 35%, transparent), transparent);
        clip-path: polygon(0 15%, 100% 45%, 100% 55%, 0 85%);
      }
      .bar {
        min-width: 3px;
        border-radius: var(--radius);
        background: color-mix(in srgb, var(--tint) 62%, var(--well));
      }
      .bar[role] {
        cursor: grab;
      }
      .bar.caused,
      .spread {
        background: repeating-linear-gradient(
          -45deg,
          color-mix(in srgb, var(--tint) 62%, var(--well)) 0 3px,
          color-mix(in srgb, var(--tint) 30%, var(--well)) 3px 6px
        );
      }
      .spread {
        pointer-events: none;
      }
      .end {
        width: 9px;
        margin-left: -3px;
        border-left: 3px solid var(--tint);
        cursor: ew-resize;
      }
      .burst {
        top: 6px;
        width: 8px;
        height: 8px;
        margin-left: -4px;
        rotate: 45deg;
        background: var(--text);
        box-shadow: 0 0 0 1px var(--well);
        cursor: ew-resize;
      }
      .burst::before {
        content: '';
        position: absolute;
        inset: -2px;
      }
      .burst.late {
        background: var(--danger);
      }
      [role='slider']:hover {
        filter: brightness(1.2);
      }
      [role='slider']:focus-visible {
        outline: 1px solid var(--text);
        outline-offset: 1px;
      }
      .flight,
      .arrivals {
        top: 9px;
        height: 2px;
        background: var(--homing);
        pointer-events: none;
      }
      .arrivals {
        background: repeating-linear-gradient(90deg, var(--homing) 0 2px, transparent 2px 5px);
        opacity: 0.7;
      }
      .set-off,
      .arrival {
        top: 5px;
        width: 10px;
        height: 10px;
        margin-left: -5px;
        cursor: ew-resize;
      }
      .set-off {
        margin-left: 0;
        background: var(--homing);
        clip-path: polygon(0 0, 90% 50%, 0 100%);
      }
      .arrival {
        border: 2px solid var(--homing);
        border-radius: 50%;
        background: radial-gradient(var(--homing) 1px, var(--well) 1.5px);
      }
      .arrival.late {
        --homing: var(--danger);
      }
      .unused {
        background: var(--well);
        opacity: 0.72;
        pointer-events: none;
      }
      .stop {
        margin-left: -1px;
        border-left: 2px solid var(--signal);
      }
      .wait {
        top: 10px;
        height: 0;
        border-top: 1px dotted var(--signal);
      }
      :host([waits]) :not(.caption, svg, path, .unused) {
        opacity: 0.4;
      }
      .caption {
        right: 6px;
        max-width: 100%;
        line-height: 14px;
        pointer-events: none;
      }
      .caption.alone {
        left: 0;
      }
    `,
  ];

  @property({ attribute: false }) system!: System;
  /** Of the ruler, in seconds. */
  @property({ type: Number }) length = 1;
  @property({ type: Boolean, reflect: true }) selected = false;
  /** As in `Cause`. */
  @property() cause = '';
  @property({ type: Boolean }) hasClock = true;
  /** A sub-emitter has none. */
  @property({ attribute: false }) signals?: SignalTimes;
  /** Its start signal has no time. */
  @property({ type: Boolean, reflect: true }) waits = false;

  protected override render(): TemplateResult {
    const { cause, length } = this;
    if (!this.hasClock) return html`<div class="caption alone ellipsis">Bursts ${cause}</div>`;
    const [run = wholeRun, ...laterRuns] = this.signals?.runs ?? [];
    const track = trackOf(this.system, length, cause !== '', run);
    const { delay, duration } = track;
    const bar = this.span(delay.at, duration.at);
    const marks = (times: readonly number[], from: number, to: number): string =>
      times.map((time) => `M${time} ${from}V${to}`).join('');
    const point = ({ at }: Grip): StyleInfo => ({ left: across(at, length) });
    return html`
      <div class="wait" style=${styleMap(this.span(run.start, this.signals?.startOn ? delay.at : 0))}></div>
      ${this.renderRest(track, duration.at)}
      ${laterRuns.map((later) => this.renderLaterRun(trackOf(this.system, length, false, later)))}
      ${
        track.isPrewarmed
          ? html`<div class="bar" title="Prewarm starts it with no delay" style=${styleMap(bar)}></div>`
          : this.renderGrip(track, delay, cause ? 'bar caused' : 'bar', bar)
      }
      <div class="spread" style=${styleMap(this.span(delay.at, track.latestStart))}></div>
      <svg viewBox="0 0 ${length} 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="seams" d=${marks(track.repeats, 0, 1)} />
        <path class="echoes" d=${marks(track.echoes, 0.25, 0.75)} />
      </svg>
      ${track.stop < Infinity ? this.renderStop(track) : nothing}
      ${this.waits ? html`<div class="caption ellipsis">Waits for ${this.signals?.startOn}</div>` : nothing}
      ${cause ? html`<div class="caption ellipsis">Starts ${cause}</div>` : nothing} ${this.renderHoming(track)}
      ${isContainer(this.system) ? nothing : this.renderGrip(track, duration, 'end', point(duration))}
      ${track.bursts.map((burst) => this.renderGrip(track, burst, burst.fires ? 'burst' : 'burst late', point(burst)))}
    `;
  }

  /** From a time: the loops that follow, and then the particles that are left. */
  private renderRest({ stop, end }: Track, from: number): TemplateResult {
    const loopsUntil = end === Infinity ? end : this.system.main.loop ? stop : from;
    return html`<div class="repeats" style=${styleMap(this.span(from, loopsUntil))}></div>
      ${end < Infinity ? html`<div class="tail" style=${styleMap(this.span(Math.max(from, loopsUntil), end))}></div>` : nothing}`;
  }

  private renderLaterRun(track: Track): TemplateResult {
    const end = Math.min(track.duration.at, track.stop);
    return html`<div class="repeats" style=${styleMap(this.span(track.delay.at, end))}></div>
      ${this.renderRest(track, end)}`;
  }

  private renderHoming(track: Track): TemplateResult | typeof nothing {
    const homing = homingTrackOf(this.system, track);
    if (!homing) return nothing;
    const { setOff, arrival, lastArrival, isTooLate } = homing;
    const point = ({ at }: Grip): StyleInfo => ({ left: across(at, this.length) });
    return html`<div class="flight" style=${styleMap(this.span(setOff.at, arrival.at))}></div>
      <div class="arrivals" style=${styleMap(this.span(arrival.at, lastArrival))}></div>
      ${this.renderGrip(track, setOff, 'set-off', point(setOff))}
      ${this.renderGrip(track, arrival, isTooLate ? 'arrival late' : 'arrival', point(arrival))}`;
  }

  private renderStop({ stop, duration }: Track): TemplateResult {
    return html`<div class="unused" style=${styleMap(this.span(stop, duration.at))}></div>
      <div class="stop" style=${styleMap(this.span(stop, stop))}></div>`;
  }

  private span(from: number, to: number): StyleInfo {
    const { length } = this;
    return { left: across(from, length), width: across(Math.max(Math.min(to, length) - from, 0), length) };
  }

  private renderGrip({ speed }: Track, grip: Grip, look: string, place: StyleInfo): TemplateResult {
    const change = (seconds: number): void =>
      void this.dispatchEvent(new CustomEvent<TrackEdit>('edit', { detail: grip.edit(seconds) }));
    const pressed = (press: PointerEvent): void => {
      this.dispatchEvent(new Event('pick'));
      dragSeconds(press, this, this.length * speed, change);
    };
    const label = `${this.system.name} ${grip.label}`;
    return html`<div
      class=${look}
      style=${styleMap(place)}
      role="slider"
      tabindex=${this.selected ? 0 : -1}
      aria-label=${label}
      aria-valuemin="0"
      aria-valuemax=${Math.max(this.length * speed, grip.value)}
      aria-valuenow=${grip.value}
      title="${label}: ${grip.value} s${warnings[look] ?? ''}"
      @pointerdown=${pressed}
      @keydown=${(event: KeyboardEvent) => nudgeSeconds(event, change)}
    ></div>`;
  }
}
