import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Parameter, ParameterValue } from '../../modules/fields/parameters';
import { FieldError, type Path, validate } from '../../modules/fields/validate';
import type { Effect, NestedEffect } from '../../modules/format/effect';
import { valueIn, valueSchemaOf } from '../../modules/format/parameters';
import { withNested, withOverride } from '../document/nested-edits';
import { addParameter, setRange } from '../document/parameter-edits';
import type { Store } from '../document/store';
import '../parameters/value-control';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import './controls/choice-menu';
import { onEdit } from './controls/control';
import { pathProperty } from './path-property';

/** Starts the option of a parameter, so that none is taken for a mode. */
const bound = '= ';
const modeTitles: Record<string, string> = { value: 'Value', new: 'New Parameter' };

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
const entryFor = <Value>(entries: Readonly<Record<string, Value>>, name: string): Value | undefined =>
  Object.entries(entries).find(([key]) => sameName(key, name))?.[1];

/** None for a value that no longer fits its parameter. */
function soundValue(parameter: Parameter, value: unknown): ParameterValue | undefined {
  try {
    return validate(valueSchemaOf(parameter), value);
  } catch (error) {
    if (error instanceof FieldError) return undefined;
    throw error;
  }
}

/** The variant of a nested effect, and a row for each of its parameters. */
@customElement('kunai-nested-overrides')
export class NestedOverrides extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        gap: 3px;
      }
      .override {
        position: relative;
        display: grid;
        grid-template-columns: var(--label-width) minmax(0, 1fr) var(--mode-gutter);
        align-items: start;
      }
      .name {
        padding-right: 6px;
        color: var(--label);
        line-height: var(--control-height);
      }
      .own > .name {
        color: var(--accent);
      }
      kunai-choice-menu[compact] {
        margin-left: 3px;
      }
      button.quiet.reset {
        position: absolute;
        left: calc(var(--label-width) - 22px);
        background: var(--panel);
        opacity: 0;
      }
      .override:hover button.quiet.reset,
      button.quiet.reset:focus-visible {
        opacity: 1;
      }
      .reset .icon {
        width: 11px;
      }
      .binding {
        height: var(--control-height);
        padding: 0 6px;
        border-radius: var(--radius);
        background: var(--accent-wash);
        color: var(--accent);
      }
      .stray {
        color: var(--warning);
        line-height: var(--control-height);
      }
      .caption {
        margin-right: var(--mode-gutter);
      }
    `,
  ];

  @property(pathProperty) path: Path = [];
  @property({ attribute: false }) use!: NestedEffect;
  /** None while its file is missing. */
  @property({ attribute: false }) inner?: Effect;

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const { inner, use } = this;
    const names = new Set([
      ...Object.keys(use.values),
      ...Object.keys(use.bindings).filter((name) => use.bindings[name]),
    ]);
    const strays = [...names].filter((name) => !inner?.parameters.some((each) => sameName(each.name, name)));
    const isBare = inner?.parameters.length === 0 && strays.length === 0;
    return html`${use.variant || inner?.variants.length ? this.renderVariant() : nothing}
    ${inner?.parameters.map((parameter) => this.renderParameter(parameter))}
    ${strays.map((name) => this.renderStray(name))}
    ${isBare ? html`<p class="caption">It has no parameters. Open it and add some, so that each use can differ.</p>` : nothing}
    ${inner || strays.length > 0 || use.variant ? nothing : html`<p class="caption">Nothing is overridden.</p>`}`;
  }

  private renderVariant(): TemplateResult {
    const { variant } = this.use;
    const options = new Set(['', ...(this.inner?.variants.map(({ name }) => name) ?? []), variant]);
    return html`<div class="override">
      <span class="name">Variant</span>
      <kunai-choice-menu
        label="Variant of the nested effect"
        .options=${[...options]}
        .titleOf=${(name: string) => name || 'Default'}
        .value=${variant}
        @edit=${onEdit((next: string) => this.edit('Variant', (effect) => withNested(effect, this.path, { variant: next })))}
      ></kunai-choice-menu>
    </div>`;
  }

  private renderParameter(parameter: Parameter): TemplateResult {
    const { name, type } = parameter;
    const { use, path } = this;
    const [given, binding] = [entryFor(use.values, name), entryFor(use.bindings, name)];
    const variant = this.inner!.variants.find((each) => sameName(each.name, use.variant));
    const value = soundValue(parameter, given) ?? valueIn(variant, parameter);
    const fitting = this.editor.document.effect.parameters.filter(
      (each) => each.type === type || each.name === binding,
    );
    const set = (next: unknown): void =>
      this.edit(name, (effect) =>
        withOverride(effect, path, name, { value: validate(valueSchemaOf(parameter), next) }),
      );
    const chooseMode = (mode: string): void =>
      this.edit(name, (effect) => {
        if (mode === 'new') return this.withNewParameter(effect, parameter, value);
        return withOverride(effect, path, name, mode === 'value' ? {} : { binding: mode.slice(bound.length) });
      });
    const isOwn = given !== undefined || !!binding;
    return html`<div class="override ${isOwn ? 'own' : ''}">
      <span class="name ellipsis" title="${name}, a ${type}">${name}</span>
      ${
        binding
          ? html`<span class="binding row" title="It follows this effect's parameter"
              >${icon('parameters')}<span class="ellipsis">${binding}</span></span
            >`
          : html`<kunai-parameter-value
              label="Override ${name}"
              .parameter=${parameter}
              .value=${value}
              @edit=${onEdit(set)}
            ></kunai-parameter-value>`
      }
      <kunai-choice-menu
        compact
        label="Override ${name} mode"
        title="Give it a value, or bind it to a parameter of this effect"
        .options=${['value', ...fitting.map((each) => bound + each.name), 'new']}
        .titleOf=${(mode: string) => modeTitles[mode] ?? mode}
        .value=${binding ? bound + binding : 'value'}
        @edit=${onEdit(chooseMode)}
      ></kunai-choice-menu>
      ${
        isOwn
          ? html`<button
              class="quiet reset"
              aria-label="Reset the override of ${name}"
              title="Use the nested effect's own value"
              @click=${() => this.clearOverride(name)}
            >
              ${icon('restart')}
            </button>`
          : nothing
      }
    </div>`;
  }

  /** It is kept until the user gives it up, since the parameter or its file may come back. */
  private renderStray(name: string): TemplateResult {
    return html`<div class="override">
      <span class="name ellipsis">${name}</span>
      <span class="stray ellipsis">${this.inner ? 'No such parameter now' : 'Kept for the missing file'}</span>
      ${iconButton('close', `Remove the override of ${name}`, () => this.clearOverride(name))}
    </div>`;
  }

  private withNewParameter(effect: Effect, parameter: Parameter, value: ParameterValue): Effect {
    const { effect: added, name } = addParameter(effect, parameter.type, value, parameter.name);
    const ranged = parameter.type === 'number' ? setRange(added, name, parameter.min, parameter.max) : added;
    return withOverride(ranged, this.path, parameter.name, { binding: name });
  }

  private clearOverride(name: string): void {
    this.edit(name, (effect) => withOverride(effect, this.path, name, {}));
  }

  private edit(subject: string, change: (effect: Effect) => Effect): void {
    const { document, messages } = this.editor;
    messages.attempt(subject, () => document.commit({ effect: change(document.effect) }));
  }
}
