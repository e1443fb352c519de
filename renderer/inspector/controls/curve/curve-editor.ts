import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { titleCase } from '../../../../modules/fields/fields';
import { byTime } from '../../../../modules/fields/piecewise';
import { wrapModes } from '../../../../modules/fields/values';
import { baseStyles } from '../../../ui/base-styles';
import { iconButton } from '../../../ui/icons';
import '../choice-menu';
import { Control, onEdit } from '../control';
import { anyNumber, zeroToOne } from '../number-box';
import './curve-graph';
import type { KeyPlace } from './curve-graph';
import { type Curves, type Keys, linesOf, withLines } from './curve-modes';
import './curve-thumbnail';
import {
  curvePresets,
  fitPreset,
  moveKey,
  setSlope,
  type Side,
  slopeAt,
  styleTangents,
  tangentStyles,
} from './key-edits';

const presets = Object.entries(curvePresets).map(([name, curve]) => ({ name, curve }));

/** One or two curves: the graph, the picked key in numbers, and presets. */
@customElement('kunai-curve-editor')
export class CurveEditor extends Control<Curves> {
  static override styles = [
    baseStyles,
    css`
      .editor {
        display: grid;
        gap: 5px;
        width: 384px;
      }
      .row > .caption:first-child {
        flex: none;
        width: 52px;
      }
      header .caption {
        margin-left: auto;
      }
      .presets {
        margin-bottom: 3px;
      }
      .presets button {
        flex: 1;
        align-items: stretch;
        height: 26px;
        padding: 2px 5px;
        background: var(--well);
      }
      .presets button:hover {
        background: var(--line);
      }
      .styles button {
        flex: 1;
      }
    `,
  ];

  @state() private lastPicked: KeyPlace = { line: Infinity, index: 0 };

  /** A file may list keys in any order. */
  private get lines(): Keys[] {
    return linesOf(this.value).map(byTime);
  }

  /** Undo can take the picked key away. */
  private get picked(): KeyPlace {
    const line = Math.min(this.lastPicked.line, this.lines.length - 1);
    return { line, index: Math.min(this.lastPicked.index, this.lines[line].length - 1) };
  }

  private get keys(): Keys {
    return this.lines[this.picked.line];
  }

  protected override render(): TemplateResult {
    const { keys } = this;
    const { index } = this.picked;
    const { time, value } = keys[index];
    return html`<div class="editor">
      <header class="row">
        <h2 class="ellipsis">${this.label}</h2>
        <span class="caption">Double-click adds a key · Wheel zooms</span>
      </header>
      <kunai-curve-graph
        .value=${withLines(this.value, this.lines)}
        .picked=${this.picked}
        @pick=${onEdit((place: KeyPlace) => (this.lastPicked = place))}
        @edit=${onEdit((curves: Curves) => this.propose(curves))}
        @keydown=${({ key }: KeyboardEvent) => (key === 'Delete' || key === 'Backspace') && this.deleteKey()}
      ></kunai-curve-graph>
      <div class="row presets">${presets.map((preset) => this.renderPreset(preset))}</div>
      <div class="row">
        ${this.renderLineChoice()}
        ${this.numberBox('Key time', 'Time', time, (next) => moveKey(keys, index, next, value))}
        ${this.numberBox('Key value', 'Value', value, (next) => moveKey(keys, index, time, next))}
        ${iconButton('delete', 'Delete key', () => this.deleteKey(), keys.length === 1)}
      </div>
      <div class="row styles">
        <span class="caption">Tangents</span>
        ${tangentStyles.map(
          (style) =>
            html`<button @click=${() => this.proposeKeys(styleTangents(keys, index, style))}>
              ${titleCase(style)}
            </button>`,
        )}
      </div>
      ${this.renderSide('in')} ${this.renderSide('out')}
      <div class="row">
        <span class="caption">Curve</span>
        <kunai-number-box
          class="grow"
          label="Multiplier"
          title="Multiplies every key."
          handle="Scale"
          .value=${this.value.multiplier ?? 1}
          @edit=${onEdit((multiplier: number) => this.propose({ ...this.value, multiplier }))}
        ></kunai-number-box>
        ${this.renderWrap('preWrapMode', 'Before the first key')}
        ${this.renderWrap('postWrapMode', 'After the last key')}
      </div>
    </div>`;
  }

  private renderPreset(preset: { name: string; curve: Keys }): TemplateResult {
    const apply = (): void => this.proposeKeys(fitPreset(preset.curve, this.keys));
    return html`<button title=${preset.name} aria-label=${preset.name} @click=${apply}>
      <kunai-curve-thumbnail class="grow" .value=${preset}></kunai-curve-thumbnail>
    </button>`;
  }

  /** Two curves start out on top of each other, where a click could reach only one. */
  private renderLineChoice(): TemplateResult {
    const names = ['lower', 'upper'];
    return html`<span class="caption">Key ${this.picked.index + 1}</span> ${
        this.lines.length === 1
          ? nothing
          : html`<kunai-choice-menu
              label="Edited curve"
              .options=${names}
              .value=${names[this.picked.line]}
              @edit=${onEdit((name: string) => (this.lastPicked = { ...this.picked, line: names.indexOf(name) }))}
            ></kunai-choice-menu>`
      }`;
  }

  private renderSide(side: Side): TemplateResult {
    const { keys } = this;
    const { index } = this.picked;
    const name = titleCase(side);
    const slope = slopeAt(keys, index, side);
    const weight = keys[index][`${side}Weight`] ?? 1 / 3;
    const weighted = (next: number): Keys => keys.with(index, { ...keys[index], [`${side}Weight`]: next });
    const boxes = (shown: number): TemplateResult[] => [
      this.numberBox(`${name} slope`, 'Slope', shown, (next) => setSlope(keys, index, side, next, true)),
      this.numberBox(`${name} weight`, 'Weight', weight, weighted, zeroToOne),
    ];
    const end = html`<button class="grow" disabled>No key on this side</button>`;
    return html`<div class="row"><span class="caption">${name}</span>${slope === undefined ? end : boxes(slope)}</div>`;
  }

  private renderWrap(option: 'preWrapMode' | 'postWrapMode', label: string): TemplateResult {
    return html`<kunai-choice-menu
      class="grow"
      label=${label}
      title=${label}
      .options=${wrapModes}
      .value=${this.value[option] ?? 'clamp'}
      @edit=${onEdit((mode: string) => this.propose({ ...this.value, [option]: mode }))}
    ></kunai-choice-menu>`;
  }

  private numberBox(
    label: string,
    handle: string,
    value: number,
    change: (value: number) => Keys,
    rules = anyNumber,
  ): TemplateResult {
    return html`<kunai-number-box
      class="grow"
      label=${label}
      handle=${handle}
      .rules=${rules}
      .value=${value}
      @edit=${onEdit((next: number) => this.proposeKeys(change(next)))}
    ></kunai-number-box>`;
  }

  private proposeKeys(keys: Keys): void {
    this.propose(withLines(this.value, linesOf(this.value).with(this.picked.line, keys)));
  }

  private deleteKey(): void {
    if (this.keys.length > 1) this.proposeKeys(this.keys.toSpliced(this.picked.index, 1));
  }
}
