import { css, html, nothing, type PropertyValues, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { evaluateKeys } from '../../../../modules/fields/curves';
import { baseStyles } from '../../../ui/base-styles';
import { drag } from '../../../ui/drag';
import { iconButton } from '../../../ui/icons';
import { chordOf, takeArrow, takeKey } from '../../../ui/keys';
import { clamp, roundTo, ticks } from '../../../ui/numbers';
import { Control } from '../control';
import { type Curves, type Keys, linesOf, withLines } from './curve-modes';
import { drawCurves, type Extent, extentOf, Plot, plotStyles } from './curve-plot';
import { panned, zoomed } from './curve-view';
import { insertKey, moveKey, setSlope, shortSlope, type Side, slopeAt, timeBeside } from './key-edits';

export interface KeyPlace {
  readonly line: number;
  readonly index: number;
}

const size = { width: 330, height: 170 };
const margin = { left: 40, top: 12, right: 14, bottom: 22 };
const handleLength = 36;
const panPixels = 24;
const axisNumber = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** The plot of the curve editor. Keys are in order of time. Fires `pick` with a `KeyPlace`. */
@customElement('kunai-curve-graph')
export class CurveGraph extends Control<Curves> {
  static override styles = [
    baseStyles,
    plotStyles,
    css`
      :host {
        position: relative;
      }
      button.quiet {
        position: absolute;
        top: 4px;
        right: 4px;
        background: var(--raised);
      }
      .surface {
        display: block;
        border-radius: var(--radius);
        background: var(--well);
        touch-action: none;
      }
      .grid {
        stroke: var(--raised);
        shape-rendering: crispEdges;
      }
      .grid.zero {
        stroke: var(--line);
      }
      text {
        fill: var(--faint);
        font-size: 10px;
      }
      .tangent {
        stroke: var(--label);
      }
      circle {
        stroke: transparent;
        stroke-width: 10;
        cursor: grab;
      }
      .key {
        fill: var(--accent);
      }
      .key:hover,
      .key.picked,
      .handle:hover {
        fill: var(--text);
      }
      .key.picked {
        stroke: var(--accent-wash);
      }
      .key:focus {
        outline: 0;
      }
      .key:focus-visible {
        stroke: color-mix(in srgb, var(--accent) 55%, transparent);
      }
      .handle {
        fill: var(--label);
      }
    `,
  ];

  @property({ attribute: false }) picked!: KeyPlace;
  /** The axes hold still under a drag. */
  @state() private heldExtent?: Extent;
  /** Set by zooming or panning. Until then the plot fits the curve. */
  @state() private view?: Extent;
  @query('.surface') private surface!: SVGSVGElement;

  private get plot(): Plot {
    const held = this.view ?? this.heldExtent;
    if (held) return new Plot(held, size.width, size.height);
    const extent = extentOf(this.value);
    const room = (extent.high - extent.low) * 0.1;
    const padded = { ...extent, low: extent.low < 0 ? extent.low - room : 0, high: extent.high + room };
    return new Plot(padded, size.width, size.height);
  }

  /** The focus stays with the picked key as keys come and go. */
  protected override update(changed: PropertyValues): void {
    const hadFocus = this.renderRoot.querySelector('.key:focus');
    super.update(changed);
    if (hadFocus) this.focusPicked();
  }

  private focusPicked(): void {
    this.renderRoot.querySelector<SVGElement>('.key.picked')?.focus();
  }

  protected override render(): TemplateResult {
    const { plot } = this;
    const width = margin.left + size.width + margin.right;
    const height = margin.top + size.height + margin.bottom;
    return html`<svg
        class="surface"
        width=${width}
        height=${height}
        viewBox="${-margin.left} ${-margin.top} ${width} ${height}"
        tabindex="0"
        aria-label="Curve"
        @dblclick=${(event: MouseEvent) => this.addKey(event)}
        @wheel=${(event: WheelEvent) => this.zoom(event)}
        @pointerdown=${(press: PointerEvent) => this.pan(press)}
        @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
      >
        <clipPath id="plot">
          <rect x="-6" y=${-margin.top} width=${size.width + 12} height=${margin.top + size.height + 6} />
        </clipPath>
        ${this.renderGrid(plot)}
        <g clip-path=${this.view ? 'url(#plot)' : nothing}>
          ${drawCurves(this.value, plot)} ${this.renderHandle(plot, 'in')} ${this.renderHandle(plot, 'out')}
          ${linesOf(this.value).map((keys, line) => this.renderKeys(plot, keys, line))}
        </g>
      </svg>
      ${this.view ? iconButton('frame', 'Fit the curve', () => this.fit()) : nothing}`;
  }

  private fit(): void {
    this.view = undefined;
    this.surface.focus();
  }

  /** About the pointer. Ctrl zooms time alone, and Shift values alone. */
  private zoom(event: WheelEvent): void {
    event.preventDefault();
    const { plot } = this;
    const { time, value } = this.pointAt(event);
    // With Shift, the system turns the wheel sideways.
    const factor = 2 ** ((event.deltaY || event.deltaX) / 400);
    this.view = zoomed(plot, plot.x(time), plot.y(value), event.shiftKey ? 1 : factor, event.ctrlKey ? 1 : factor);
  }

  private pan(press: PointerEvent): void {
    drag(press, (_, dx, dy) => (this.view = panned(this.plot, dx, dy)), { anyButton: true });
  }

  private keyPressed(event: KeyboardEvent): void {
    const add = (): void => this.addKeyBeside();
    if (event.defaultPrevented || takeKey(event, { Insert: add, Enter: add })) return;
    const { plot } = this;
    const zoom = (factor: number): Extent => zoomed(plot, size.width / 2, size.height / 2, factor, factor);
    const views: Record<string, Extent | undefined> = {
      '+': zoom(0.8),
      '=': zoom(0.8),
      '-': zoom(1.25),
      ArrowLeft: panned(plot, panPixels, 0),
      ArrowRight: panned(plot, -panPixels, 0),
      ArrowUp: panned(plot, 0, panPixels),
      ArrowDown: panned(plot, 0, -panPixels),
      f: undefined,
    };
    const chord = chordOf(event);
    if (!(chord in views)) return;
    event.preventDefault();
    this.view = views[chord];
  }

  private renderGrid(plot: Plot): SVGTemplateResult[] {
    const { start, end, low, high } = plot.extent;
    const columns = ticks(start, end, 6).map(
      (time) => svg`
        <path class="grid" d="M${plot.x(time)} 0v${size.height}" />
        <text x=${plot.x(time)} y=${size.height + 15} text-anchor="middle">${axisNumber.format(time)}</text>`,
    );
    const rows = ticks(low, high, 6).map(
      (value) => svg`
        <path class="grid ${value === 0 ? 'zero' : ''}" d="M0 ${plot.y(value)}h${size.width}" />
        <text x="-8" y=${plot.y(value) + 3} text-anchor="end">${axisNumber.format(value)}</text>`,
    );
    return [...columns, ...rows];
  }

  private renderKeys(plot: Plot, keys: Keys, line: number): SVGTemplateResult[] {
    const name = 'curve' in this.value ? 'Key' : ['Lower key', 'Upper key'][line];
    return keys.map(({ time, value }, index) => {
      const isPicked = line === this.picked.line && index === this.picked.index;
      return svg`<circle class="key ${isPicked ? 'picked' : ''}" cx=${plot.x(time)} cy=${plot.y(value)} r="4"
        tabindex="0" role="slider" aria-label="${name} ${index + 1}"
        aria-valuenow=${value} aria-valuetext="${value} at ${time}"
        @focus=${() => isPicked || this.pick({ line, index })}
        @keydown=${(event: KeyboardEvent) => this.nudgeKey(event)}
        @pointerdown=${(press: PointerEvent) => this.dragKey(press, { line, index })}
        @dblclick=${(event: Event) => event.stopPropagation()} />`;
    });
  }

  private renderHandle(plot: Plot, side: Side): SVGTemplateResult | typeof nothing {
    const keys = linesOf(this.value)[this.picked.line];
    const slope = slopeAt(keys, this.picked.index, side);
    if (slope === undefined || !Number.isFinite(slope)) return nothing;
    const { time, value } = keys[this.picked.index];
    const [x, y] = [plot.x(time), plot.y(value)];
    const [dx, dy] = [plot.x(time + 1) - x, plot.y(value + slope) - y];
    const reach = (side === 'in' ? -handleLength : handleLength) / Math.hypot(dx, dy);
    return svg`
      <path class="tangent" d="M${x} ${y}l${dx * reach} ${dy * reach}" />
      <circle class="handle ${side}" cx=${x + dx * reach} cy=${y + dy * reach} r="3"
        @pointerdown=${(press: PointerEvent) => this.dragHandle(press, side)}
        @dblclick=${(event: Event) => event.stopPropagation()} />`;
  }

  private pointAt({ clientX, clientY }: MouseEvent): { time: number; value: number } {
    const { left, top } = this.surface.getBoundingClientRect();
    const { plot } = this;
    return { time: plot.time(clientX - left - margin.left), value: plot.value(clientY - top - margin.top) };
  }

  /** Rounded to about a pixel. A curve that is nowhere negative catches on zero before it goes below. */
  private keyAt(event: MouseEvent): { time: number; value: number } {
    const { start, end, low, high } = this.plot.extent;
    const { time, value } = this.pointAt(event);
    // Zooming out does not let a key leave the curve's own times.
    const whole = this.heldExtent ?? extentOf(this.value);
    const pastFloor = low < 0 || value < -0.15 * high;
    return {
      time: clamp(roundTo(time, (end - start) / size.width), Math.max(start, whole.start), Math.min(end, whole.end)),
      value: roundTo(pastFloor ? value : Math.max(value, 0), (high - low) / size.height),
    };
  }

  private pick(place: KeyPlace): void {
    this.dispatchEvent(new CustomEvent('pick', { detail: place }));
  }

  private proposeKeys(line: number, keys: Keys): void {
    this.propose(withLines(this.value, linesOf(this.value).with(line, keys)));
  }

  private dragOnPlot(press: PointerEvent, move: (event: PointerEvent) => void): void {
    // Any other button goes on to pan the plot.
    if (press.button !== 0) return;
    press.stopPropagation();
    this.heldExtent = this.view ? extentOf(this.value) : this.plot.extent;
    drag(press, move, { end: () => (this.heldExtent = undefined) });
  }

  private dragKey(press: PointerEvent, { line, index }: KeyPlace): void {
    this.pick({ line, index });
    this.dragOnPlot(press, (event) => {
      const { time, value } = this.keyAt(event);
      this.proposeKeys(line, moveKey(linesOf(this.value)[line], index, time, value));
    });
  }

  private dragHandle(press: PointerEvent, side: Side): void {
    const { line, index } = this.picked;
    this.dragOnPlot(press, (event) => {
      const keys = linesOf(this.value)[line];
      const { time, value } = this.pointAt(event);
      const direction = side === 'in' ? -1 : 1;
      const run = direction * Math.max(direction * (time - keys[index].time), 0.002);
      this.proposeKeys(line, setSlope(keys, index, side, shortSlope((value - keys[index].value) / run), event.altKey));
    });
  }

  /** An arrow is about a hundredth of the plot. */
  private nudgeKey(event: KeyboardEvent): void {
    const arrow = takeArrow(event);
    if (!arrow) return;
    const { line, index } = this.picked;
    const keys = linesOf(this.value)[line];
    const { start, end, low, high } = this.plot.extent;
    const nudged = (from: number, steps: number, span: number): number =>
      steps === 0 ? from : roundTo(from + steps * 10 ** Math.round(Math.log10(span / 100)), span / 1e5);
    const whole = extentOf(this.value);
    const time = clamp(nudged(keys[index].time, arrow.x, end - start), whole.start, whole.end);
    this.proposeKeys(line, moveKey(keys, index, time, nudged(keys[index].value, arrow.y, high - low)));
  }

  private addKey(event: MouseEvent): void {
    const { time, value } = this.keyAt(event);
    const distances = linesOf(this.value).map((keys) => Math.abs(evaluateKeys(keys, time, this.value) - value));
    this.insert(distances.lastIndexOf(Math.min(...distances)), time, value);
  }

  private addKeyBeside(): void {
    const { line, index } = this.picked;
    const keys = linesOf(this.value)[line];
    const time = timeBeside(keys, index);
    this.insert(line, time, Number(evaluateKeys(keys, time, this.value).toPrecision(4)));
  }

  private insert(line: number, time: number, value: number): void {
    const { keys, index } = insertKey(linesOf(this.value)[line], time, value);
    this.focusPicked();
    this.proposeKeys(line, keys);
    this.pick({ line, index });
  }
}
