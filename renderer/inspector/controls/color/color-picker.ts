import { convertHsvToRgb, convertRgbToHsv, parseHex, serializeHex } from 'culori/fn';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { baseStyles } from '../../../ui/base-styles';
import { Control, onEdit } from '../control';
import { zeroToOne } from '../number-box';
import '../text-box';
import { dragArea, dragAreaStyles } from './drag-area';
import { tidyChannel } from './gradient-modes';

interface Hsv {
  h: number;
  s: number;
  v: number;
}

function toRgb(hsv: Hsv): number[] {
  const { r, g, b } = convertHsvToRgb(hsv);
  return [r, g, b].map(tidyChannel);
}

/** Edits `[r, g, b]`, or `[r, g, b, a]` with a slider for alpha. */
@customElement('kunai-color-picker')
export class ColorPicker extends Control<readonly number[]> {
  static override styles = [
    baseStyles,
    dragAreaStyles,
    css`
      :host {
        display: grid;
        gap: 8px;
        min-width: 260px;
      }
      .numbers {
        display: grid;
        grid-auto-flow: column;
        grid-auto-columns: minmax(58px, 1fr);
        grid-template-columns: 70px;
        gap: 3px;
      }
    `,
  ];

  /** Kept apart from the value, since grey has no hue and black no saturation. */
  @state() private hsv: Hsv = { h: 0, s: 0, v: 0 };

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('value') || toRgb(this.hsv).every((channel, i) => channel === this.value[i])) return;
    const [r, g, b] = this.value;
    const { h = this.hsv.h, s, v } = convertRgbToHsv({ r, g, b });
    this.hsv = { h, s, v };
  }

  protected override render(): TemplateResult {
    const { h, s, v } = this.hsv;
    const [r, g, b] = this.value;
    const alpha = this.value.at(3);
    const setShade = (x: number, y: number): void => this.setHsv({ h, s: x, v: 1 - y });
    const setAlpha = (x: number): void => this.propose([r, g, b, tidyChannel(x)]);
    return html`
      ${dragArea({ kind: 'shades', x: s, y: 1 - v, tint: toRgb({ h, s: 1, v: 1 }), set: setShade })}
      ${dragArea({ kind: 'hue', x: h / 360, set: (x) => this.setHsv({ h: x * 360, s, v }) })}
      ${alpha === undefined ? nothing : dragArea({ kind: 'alpha', x: alpha, tint: [r, g, b], set: setAlpha })}
      <div class="numbers">
        <kunai-text-box
          label="Hex"
          .value=${serializeHex({ mode: 'rgb', r, g, b })}
          @edit=${onEdit((text: string) => this.setHex(text))}
        ></kunai-text-box>
        ${this.value.map((channel, i) => {
          const name = ['Red', 'Green', 'Blue', 'Alpha'][i];
          return html`<kunai-number-box
            label=${name}
            handle=${name[0]}
            .rules=${zeroToOne}
            .value=${channel}
            @edit=${onEdit((next: number) => this.propose(this.value.with(i, next)))}
          ></kunai-number-box>`;
        })}
      </div>
    `;
  }

  private setHsv(hsv: Hsv): void {
    this.hsv = hsv;
    this.propose([...toRgb(hsv), ...this.value.slice(3)]);
  }

  private setHex(text: string): void {
    const color = parseHex(text.trim());
    if (!color) return this.refuse('type a colour such as #ff8800.');
    const channels = [color.r, color.g, color.b, color.alpha];
    this.propose(this.value.map((old, i) => (channels[i] === undefined ? old : tidyChannel(channels[i]))));
  }
}
