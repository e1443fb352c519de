import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { reservedNames } from '../../../modules/fields/expressions/variables';
import type { ParameterType, ParameterValue } from '../../../modules/fields/parameters';
import type { Path } from '../../../modules/fields/validate';
import {
  curveMode,
  type Gradient,
  gradientMode,
  isExpression,
  type MinMaxCurve,
  type MinMaxGradient,
  type Rgba,
} from '../../../modules/fields/values';
import { addParameter } from '../../document/parameter-edits';
import { withValue } from '../../document/paths';
import type { Store } from '../../document/store';
import { EditorView } from '../../ui/editor-view';
import { optionTitle } from '../controls/choice-menu';
import { gradientModes } from '../controls/color/gradient-modes';
import { onEdit } from '../controls/control';
import { curveModes } from '../controls/curve/curve-modes';
import { pathProperty } from '../path-property';
import { type ModalField, type ModalValue, textFor, toMode } from './conversions';

const kinds = {
  curve: { modes: curveModes, types: ['number'] },
  gradient: { modes: gradientModes, types: ['color', 'gradient'] },
  color: { modes: ['color'], types: ['color'] },
} satisfies Record<ModalField['kind'], { modes: readonly string[]; types: ParameterType[] }>;

/** Starts the option of a parameter, so that none is taken for a mode. */
const bound = '= ';
const newParameter = 'newParameter';

/**
 * Turns a value into another mode or an expression, or binds it to a parameter. It proposes that in an `edit` event.
 * A `write` event says that the user means to type.
 */
@customElement('kunai-mode-menu')
export class ModeMenu extends EditorView {
  static override styles = css`
    :host {
      display: flex;
      flex: none;
      align-items: start;
    }
  `;

  @property() label = '';
  @property({ attribute: false }) field!: ModalField;
  @property(pathProperty) path: Path = [];
  @property({ attribute: false }) value!: ModalValue;

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult | typeof nothing {
    const { value, field } = this;
    const { modes, types } = kinds[field.kind];
    const fitting = this.editor.document.effect.parameters.filter(({ type }) => (types as string[]).includes(type));
    // A setting of the editor itself has no parameters to read.
    const isInEffect = this.path[0] === 'systems' || this.path[0] === 'meshes';
    const options = isInEffect
      ? [...modes, 'expression', ...fitting.map(({ name }) => bound + name), newParameter]
      : modes;
    if (options.length === 1) return nothing;
    const binding = isExpression(value) && options.find((option) => option === bound + value.expression.trim());
    const mode = field.kind === 'curve' ? curveMode(value as MinMaxCurve) : gradientMode(value as MinMaxGradient);
    return html`<kunai-choice-menu
      compact
      label="${this.label} mode"
      title="How the value is given: directly, by an expression or by a parameter"
      .options=${options}
      .titleOf=${(option: string) => (option.startsWith(bound) ? option : optionTitle(option))}
      .value=${binding || mode}
      @edit=${onEdit((option: string) => this.choose(option))}
    ></kunai-choice-menu>`;
  }

  private choose(option: string): void {
    const { value, field } = this;
    if (option === newParameter) return this.bindToNew();
    if (option === 'expression') this.dispatchEvent(new Event('write'));
    const detail =
      option === 'expression'
        ? { expression: textFor(value, field) }
        : option.startsWith(bound)
          ? { expression: option.slice(bound.length) }
          : toMode(value, option, field);
    this.dispatchEvent(new CustomEvent('edit', { detail }));
  }

  /** The parameter starts at the field's value. Its colours end at 1, so the expression keeps any brightness beyond. */
  private bindToNew(): void {
    const { value, field, path } = this;
    const { document, messages } = this.editor;
    const isGradient = field.kind === 'gradient' && /gradient|randomColor/i.test(Object.keys(value).join());
    const type = field.kind === 'curve' ? 'number' : isGradient ? 'gradient' : 'color';
    const { start, gain } = dimmed(toMode(value, type === 'number' ? 'constant' : type, field));
    const fieldName = String(path.at(-1));
    const wanted = fieldName.length < 3 || reservedNames.includes(fieldName) ? undefined : fieldName;
    messages.attempt('New Parameter', () => {
      const { effect, name } = addParameter(document.effect, type, start, wanted);
      const expression = gain > 1 ? `${name} * vec4(vec3(${gain}), 1)` : name;
      const paths = [path, ...document.peersOf(path)];
      document.commit({ effect: paths.reduce((next, at) => withValue(next, at, { expression }), effect) });
    });
  }
}

function dimmed(value: ModalValue): { start: ParameterValue; gain: number } {
  if (typeof value === 'number') return { start: value, gain: 1 };
  const { gradient } = value as { gradient?: Gradient };
  const colors = gradient?.colors.map(({ color }) => color) ?? [(value as Rgba).slice(0, 3)];
  const gain = Math.max(1, ...colors.flat());
  const dim = <T extends readonly number[]>(color: T): T =>
    color.map((level, i) => (i < 3 ? level / gain : level)) as never;
  const start = gradient && { ...gradient, colors: gradient.colors.map((key) => ({ ...key, color: dim(key.color) })) };
  return { start: start ?? dim(value as Rgba), gain };
}
