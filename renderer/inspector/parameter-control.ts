import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ParameterField } from '../../modules/fields/fields';
import type { ParameterType } from '../../modules/fields/parameters';
import type { Path } from '../../modules/fields/validate';
import './controls/choice-menu';
import { onEdit } from './controls/control';
import { addParameter } from '../document/parameter-edits';
import { withValue } from '../document/paths';
import type { Store } from '../document/store';
import { EditorView } from '../ui/editor-view';

/** No name has a space. */
const newPrefix = 'New ';

/** Names a parameter in an `edit` event, or makes a new one for the field at `path`. */
@customElement('kunai-parameter-control')
export class ParameterControl extends EditorView {
  @property() label = '';
  @property({ attribute: false }) field!: ParameterField;
  @property({ attribute: false }) value = '';
  @property({ attribute: false }) path: Path = [];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const { types } = this.field;
    const fitting = this.editor.document.effect.parameters.filter(({ type }) => types.includes(type));
    const names = new Set(['', ...fitting.map(({ name }) => name), this.value]);
    return html`<kunai-choice-menu
      label=${this.label}
      .options=${[...names, ...types.map((type) => newPrefix + type)]}
      .titleOf=${(option: string) => option || 'None'}
      .value=${this.value}
      @edit=${onEdit((option: string) => this.choose(option))}
    ></kunai-choice-menu>`;
  }

  private choose(option: string): void {
    const { document, messages } = this.editor;
    if (!option.startsWith(newPrefix)) return void this.dispatchEvent(new CustomEvent('edit', { detail: option }));
    messages.attempt(option, () => {
      const { effect, name } = addParameter(document.effect, option.slice(newPrefix.length) as ParameterType);
      const paths = [this.path, ...document.peersOf(this.path)];
      document.commit({ effect: paths.reduce((next, path) => withValue(next, path, name), effect) });
    });
  }
}
