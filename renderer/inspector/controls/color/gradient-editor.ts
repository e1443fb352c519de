import { dequal } from 'dequal';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { byTime } from '../../../../modules/fields/piecewise';
import { type Gradient, gradientBlends, type Rgb } from '../../../../modules/fields/values';
import { baseStyles } from '../../../ui/base-styles';
import { drag, shareOf } from '../../../ui/drag';
import { iconButton } from '../../../ui/icons';
import { takeArrow, takeKey } from '../../../ui/keys';
import '../choice-menu';
import { Control, onEdit } from '../control';
import { timeBeside } from '../curve/key-edits';
import { zeroToOne } from '../number-box';
import './color-picker';
import { cssColor, cssGradient } from './css-colors';
import { dragArea, dragAreaStyles } from './drag-area';
import { colorAt, tidyChannel } from './gradient-modes';
import { leastIntensity, scaled } from './intensity';

type Track = 'colors' | 'alphas';
type Stop = Gradient[Track][number];

/** Half the width of a stop, and a little more, in pixels. */
const stopReach = 8;

const trackNames: Record<Track, string> = { colors: 'Color', alphas: 'Alpha' };

/** Ready-made alpha stops, as pairs of time and alpha. The colours stay as they are. */
const fades = Object.entries({
  Solid: [
    [0, 1],
    [1, 1],
  ],
  'Fade in': [
    [0, 0],
    [1, 1],
  ],
  'Fade out': [
    [0, 1],
    [1, 0],
  ],
  'In and out': [
    [0, 0],
    [0.15, 1],
    [0.6, 1],
    [1, 0],
  ],
}).map(([name, stops]) => ({ name, alphas: stops.map(([time, alpha]) => ({ time, alpha })) }));

/** Alpha stops above the bar and colour stops below it, as in Unity. */
@customElement('kunai-gradient-editor')
export class GradientEditor extends Control<Gradient> {
  static override styles = [
    baseStyles,
    dragAreaStyles,
    css`
      :host {
        display: grid;
        gap: 8px;
        width: 340px;
      }
      header kunai-choice-menu {
        width: 130px;
      }
      .strip {
        margin: 0 6px;
      }
      .bar {
        height: 34px;
        border-radius: var(--radius);
      }
      .track {
        position: relative;
        height: 20px;
        cursor: copy;
        touch-action: none;
      }
      .stop,
      .stop:hover {
        position: absolute;
        width: 13px;
        height: 18px;
        padding: 0;
        border-radius: 0;
        outline: 0;
        background: var(--faint);
        clip-path: polygon(0 0, 100% 0, 100% 68%, 50% 100%, 0 68%);
        translate: -50% 1px;
        cursor: ew-resize;
      }
      .stop::after {
        content: '';
        position: absolute;
        inset: 2px 2px 7px;
        background: var(--fill);
      }
      .colors .stop {
        scale: 1 -1;
      }
      .stop[aria-pressed='true'] {
        z-index: 1;
        background: var(--accent);
      }
      .stop:focus-visible {
        background: var(--text);
      }
      /* The popup keeps its size whichever stop is picked, so the bar never moves under the pointer. */
      .detail {
        height: 156px;
      }
      .opacity {
        display: grid;
        grid-template-columns: 1fr 90px;
        align-items: center;
        gap: 12px;
      }
    `,
  ];

  /** Above 1, each colour has an intensity. */
  @property({ type: Number }) max = 1;
  @state() private track: Track = 'colors';
  @state() private lastIndex = 0;
  /** Its intensity is kept, so that it holds still while the colour is darkened. */
  private proposed?: { readonly color: Rgb; readonly intensity: number };
  @query('.bar') private bar!: HTMLElement;

  private get stops(): readonly Stop[] {
    return this.value[this.track];
  }

  /** Undo can take the picked stop away. */
  private get index(): number {
    return Math.min(this.lastIndex, this.stops.length - 1);
  }

  /** The focus stays with the picked stop as it passes others, and as stops come and go. */
  protected override update(changed: PropertyValues): void {
    const hadFocus = this.renderRoot.querySelector('.stop:focus');
    super.update(changed);
    if (hadFocus) this.focusPicked();
  }

  protected override render(): TemplateResult {
    const stop = this.stops[this.index];
    return html`
      <header class="row">
        <h2 class="grow ellipsis">${this.label}</h2>
        <kunai-choice-menu
          label="Blend mode"
          .options=${gradientBlends}
          .value=${this.value.mode ?? 'blend'}
          @edit=${onEdit((mode: Gradient['mode']) => this.propose({ ...this.value, mode }))}
        ></kunai-choice-menu>
      </header>
      <div class="strip" @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}>
        ${this.renderTrack('alphas')}
        <div class="bar" style=${styleMap({ background: `${cssGradient(this.value)}, var(--checker)` })}></div>
        ${this.renderTrack('colors')}
      </div>
      <div class="row">
        <span class="caption grow">${trackNames[this.track]} stop</span>
        <kunai-number-box
          class="grow"
          label="Stop time"
          handle="Time"
          .rules=${zeroToOne}
          .value=${stop.time}
          @edit=${onEdit((time: number) => this.changeStop({ time }))}
        ></kunai-number-box>
        ${this.max > 1 && 'color' in stop ? this.renderIntensity(stop.color) : nothing}
        ${iconButton('delete', 'Delete stop', () => this.deleteStop(), this.stops.length === 1)}
      </div>
      <div class="detail">${this.renderDetail(stop)}</div>
      <div class="row">
        ${fades.map(({ name, alphas }) => html`<button class="grow" @click=${() => this.propose({ ...this.value, alphas })}>${name}</button>`)}
      </div>
    `;
  }

  private renderTrack(track: Track): TemplateResult {
    const stops = this.value[track].map((stop, index) => {
      const isPicked = track === this.track && index === this.index;
      const fill = cssColor('color' in stop ? stop.color : [stop.alpha, stop.alpha, stop.alpha]);
      return html`<button
        class="stop"
        aria-label="${trackNames[track]} stop ${index + 1}"
        aria-pressed=${isPicked}
        style=${styleMap({ left: `${stop.time * 100}%`, '--fill': fill })}
        @focus=${() => isPicked || this.pick(track, index)}
        @pointerdown=${(press: PointerEvent) => this.dragStop(press, track, index)}
      ></button>`;
    });
    const added = (press: PointerEvent): void => {
      if (press.target === press.currentTarget) this.addStop(press, track);
    };
    return html`<div class="track ${track}" title="Click to add a stop" @pointerdown=${added}>${stops}</div>`;
  }

  private renderIntensity(color: Rgb): TemplateResult {
    const intensity = this.intensityOf(color);
    return html`<kunai-number-box
      class="grow"
      label="Stop intensity"
      title="Intensity: multiplies red, green and blue"
      handle="×"
      .rules=${{ min: 1, max: this.max }}
      .value=${intensity}
      @edit=${onEdit((next: number) => this.changeColor(scaled(color, 1 / intensity), next))}
    ></kunai-number-box>`;
  }

  private intensityOf(color: Rgb): number {
    return dequal(color, this.proposed?.color) ? this.proposed!.intensity : leastIntensity(color);
  }

  private changeColor(plain: readonly number[], intensity: number): void {
    if (intensity < 1 || intensity > this.max) return this.refuse(`the intensity must be from 1 to ${this.max}.`);
    const [r, g, b] = scaled(plain, intensity);
    this.proposed = { color: [r, g, b], intensity };
    this.changeStop({ color: this.proposed.color });
  }

  private renderDetail(stop: Stop): TemplateResult {
    if ('color' in stop) {
      const intensity = this.intensityOf(stop.color);
      return html`<kunai-color-picker
        .value=${scaled(stop.color, 1 / intensity)}
        @edit=${onEdit((plain: number[]) => this.changeColor(plain, intensity))}
      ></kunai-color-picker>`;
    }
    return html`<div class="opacity">
      ${dragArea({ kind: 'alpha', x: stop.alpha, set: (x) => this.changeStop({ alpha: tidyChannel(x) }) })}
      <kunai-number-box
        label="Stop alpha"
        handle="Alpha"
        .rules=${zeroToOne}
        .value=${stop.alpha}
        @edit=${onEdit((alpha: number) => this.changeStop({ alpha }))}
      ></kunai-number-box>
    </div>`;
  }

  private pick(track: Track, index: number): void {
    this.track = track;
    this.lastIndex = index;
  }

  private timeAt(event: PointerEvent): number {
    return tidyChannel(shareOf(this.bar, event).x);
  }

  private dragStop(press: PointerEvent, track: Track, pressed: number): void {
    press.preventDefault();
    // A time that this press committed may have put the stops in another order.
    const stops: readonly Stop[] = this.value[track];
    const isUnder = ({ time }: Stop): boolean => Math.abs(time - this.timeAt(press)) * this.bar.offsetWidth < stopReach;
    const index = isUnder(stops[pressed]) ? pressed : stops.findIndex(isUnder);
    if (index < 0) return;
    this.pick(track, index);
    const move = (event: PointerEvent): void => {
      const stop = { ...stops[index], time: this.timeAt(event) };
      this.proposeStops(stops.with(index, stop), stop);
    };
    drag(press, move, { end: () => this.focusPicked() });
  }

  /** It has the gradient's own colour there. */
  private stopAt(track: Track, time: number): Stop {
    const [r, g, b, alpha] = colorAt(this.value, time);
    return track === 'colors' ? { time, color: [r, g, b] } : { time, alpha };
  }

  /** The stop follows the pointer until it is let go. */
  private addStop(press: PointerEvent, track: Track): void {
    press.preventDefault();
    const [before, added] = [this.value[track], this.stopAt(track, this.timeAt(press))];
    const place = (event: PointerEvent): void => {
      const stop = { ...added, time: this.timeAt(event) };
      this.track = track;
      this.proposeStops([...before, stop], stop);
    };
    drag(press, place, { fromPress: true, end: () => this.focusPicked() });
  }

  private keyPressed(event: KeyboardEvent): void {
    const { stops, index, track } = this;
    const stop = stops[index];
    const add = (): void => {
      const added = this.stopAt(track, tidyChannel(timeBeside(stops, index)));
      this.proposeStops([...stops, added], added);
    };
    const remove = (): void => this.deleteStop();
    const arrow = takeArrow(event);
    if (arrow?.x) this.changeStop({ time: tidyChannel(stop.time + arrow.x / 100) });
    else if (arrow && 'alpha' in stop) this.changeStop({ alpha: tidyChannel(stop.alpha + arrow.y / 100) });
    else takeKey(event, { Insert: add, Enter: add, Delete: remove, Backspace: remove });
  }

  private focusPicked(): void {
    this.renderRoot.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  }

  private changeStop(change: Partial<Stop>): void {
    const stop = { ...this.stops[this.index], ...change } as Stop;
    this.proposeStops(this.stops.with(this.index, stop), stop);
  }

  private deleteStop(): void {
    if (this.stops.length > 1) this.propose({ ...this.value, [this.track]: this.stops.toSpliced(this.index, 1) });
  }

  /** Stops are kept in order of time, and the picked one stays picked as it passes others. */
  private proposeStops(stops: readonly Stop[], picked: Stop): void {
    const ordered = byTime(stops);
    this.lastIndex = ordered.indexOf(picked);
    this.propose({ ...this.value, [this.track]: ordered });
  }
}
