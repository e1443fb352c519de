import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { limits } from '../../modules/base/limits';
import { range } from '../../modules/fields/fields';
import type { NumberParameter, Parameter } from '../../modules/fields/parameters';
import { schemaOf } from '../../modules/fields/schema';
import { validate } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';
import { renameParameter, setRange, setValue } from '../document/parameter-edits';
import { type ParameterUse, usesOf } from '../document/parameter-uses';
import type { Store } from '../document/store';
import { onEdit } from '../inspector/controls/control';
import '../inspector/controls/text-box';
import '../inspector/field-row';
import { shownFields } from '../inspector/shown-fields';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import { motionFields } from '../viewport/preview/stand-in';
import { changeValue, shownValue } from './change-value';
import { askToDelete } from './delete-parameter';
import './value-control';

const rangeField = range([-limits.magnitude, limits.magnitude], {
  help: "What a game may set it to. The effect's bounds allow for all of it, so keep it narrow.",
});

/** One parameter: its name and value, and folded away, its range or motion and where it is used. It fires `inspect`. */
@customElement('kunai-parameter-card')
export class ParameterCard extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --label-width: 108px;
        display: block;
        padding: 6px 6px 6px 4px;
        border-top: 1px solid var(--seam);
      }
      .head {
        display: grid;
        grid-template-columns: auto 104px minmax(0, 1fr) var(--control-height);
        align-items: start;
        gap: 4px;
      }
      .fold[aria-expanded='true'] .icon {
        rotate: 90deg;
      }
      kunai-text-box:not(:hover, :focus-within) {
        background: none;
      }
      kunai-text-box.own {
        color: var(--accent);
      }
      .details {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 3px;
        margin: 6px 24px 2px 30px;
        --label-width: 102px;
      }
      .details button.quiet {
        justify-content: start;
        padding: 0 4px;
        margin-left: -4px;
      }
      .caption {
        margin-top: 3px;
      }
      .note {
        margin: 2px 0 0 132px;
      }
    `,
  ];

  @property({ attribute: false }) parameter!: Parameter;
  @state() private isOpen = false;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.standIn];
  }

  protected override render(): TemplateResult {
    const { parameter, editor } = this;
    const { name, type } = parameter;
    const { standIn } = editor.preview;
    const isOwn = !!standIn.variant && Object.hasOwn(standIn.variant.values, name) && !standIn.isRecording;
    const times = standIn.timesOf(parameter);
    return html`<div class="head">
        <button
          class="quiet fold"
          aria-label="More of ${name}"
          aria-expanded=${this.isOpen}
          @click=${() => (this.isOpen = !this.isOpen)}
        >
          ${icon('chevron')}
        </button>
        <kunai-text-box
          class=${isOwn ? 'own' : ''}
          label="Name of ${name}"
          title="A ${type}. Games and expressions use this name."
          .value=${name}
          @edit=${onEdit((next: string) => this.rename(next.trim()))}
        ></kunai-text-box>
        <kunai-parameter-value
          label=${name}
          .parameter=${parameter}
          .value=${shownValue(editor, parameter)}
          @edit=${onEdit((value) => changeValue(editor, parameter, value))}
        ></kunai-parameter-value>
        ${this.renderAction(isOwn)}
      </div>
      ${times.length > 0 ? html`<p class="caption note">${spanOf(times)}</p>` : nothing}
      ${this.isOpen ? this.renderDetails() : nothing}`;
  }

  /** A parameter belongs to all variants, so it is deleted only among the defaults. */
  private renderAction(isOwn: boolean): TemplateResult | typeof nothing {
    const { parameter, editor } = this;
    const { name } = parameter;
    const { variant } = editor.preview.standIn;
    if (!variant) return iconButton('delete', `Delete ${name}`, () => askToDelete(editor, parameter));
    const reset = (): void => this.edit((effect) => setValue(effect, name, undefined, variant.name));
    return isOwn ? iconButton('restart', `Use the default for ${name}`, reset) : nothing;
  }

  private renderDetails(): TemplateResult {
    const { parameter } = this;
    const uses = usesOf(this.editor.document.effect, parameter.name);
    return html`<div class="details">
      ${parameter.type === 'number' ? this.renderRange(parameter) : nothing}
      ${parameter.type === 'point' ? this.renderMotion() : nothing}
      <p class="caption">${uses.length > 0 ? 'Used by' : 'Nothing uses it yet.'}</p>
      ${uses.map(
        (use) =>
          html`<button class="quiet" title=${use.label} @click=${() => this.inspect(use)}>
            <span class="ellipsis">${use.label}</span>
          </button>`,
      )}
    </div>`;
  }

  private renderRange({ name, min, max }: NumberParameter): TemplateResult {
    const changed = ([low, high]: number[]): void => this.edit((effect) => setRange(effect, name, low, high));
    return html`<kunai-field-row
      label="${name} range"
      caption="Range"
      .field=${rangeField}
      .value=${[min, max]}
      @edit=${onEdit(changed)}
    ></kunai-field-row>`;
  }

  private renderMotion(): TemplateResult[] {
    const { parameter } = this;
    const { messages, preview } = this.editor;
    const motion = preview.standIn.motionOf(parameter);
    return shownFields(motionFields, motion).map(({ name, field, label }) => {
      const changed = (value: unknown): void =>
        messages.attempt(label, () =>
          preview.standIn.setMotion(parameter, { ...motion, [name]: validate(schemaOf(field), value) }),
        );
      return html`<kunai-field-row
        label="${parameter.name} ${label.toLowerCase()}"
        caption=${label}
        .field=${field}
        .value=${motion[name as keyof typeof motion]}
        @edit=${onEdit(changed)}
      ></kunai-field-row>`;
    });
  }

  private rename(to: string): void {
    const { document, messages, preview } = this.editor;
    const { name } = this.parameter;
    if (to === name) return;
    messages.attempt(name, () => {
      document.commit({ effect: renameParameter(document.effect, name, to) });
      preview.standIn.followRename(name, to);
    });
  }

  private inspect({ owner }: ParameterUse): void {
    this.editor.document.select(owner);
    this.dispatchEvent(new Event('inspect', { bubbles: true, composed: true }));
  }

  private edit(change: (effect: Effect) => Effect): void {
    const { document, messages } = this.editor;
    messages.attempt(this.parameter.name, () => document.commit({ effect: change(document.effect) }));
  }
}

function spanOf(times: readonly number[]): string {
  const [first, last] = [times[0], times.at(-1)!].map((time) => time.toFixed(2));
  return times.length === 1 ? `Changes at ${first} s` : `Changes from ${first} to ${last} s`;
}
