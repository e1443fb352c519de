import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { dequal } from 'dequal';
import type { Path } from '../../modules/fields/validate';
import { allSystems } from '../../modules/format/effect';
import { isContainer } from '../../modules/format/nesting';
import './controls/choice-menu';
import { onEdit } from './controls/control';
import type { Store } from '../document/store';
import { addLinkedSystem } from '../document/system-edits';
import { EditorView } from '../ui/editor-view';

/** Names take a prefix in the menu, so that a system may be called anything. */
const namePrefix = 'name:';
const newOption = 'new';

function titleOf(option: string): string {
  return option === newOption ? 'New system' : option.slice(namePrefix.length) || 'None';
}

/** Names another system than the selected ones, in an `edit` event, or makes a new one for the field at `path`. */
@customElement('kunai-system-control')
export class SystemControl extends EditorView {
  @property() label = '';
  @property({ attribute: false }) value = '';
  @property({ attribute: false }) path: Path = [];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const { effect, selectedPaths } = this.editor.document;
    const isSubEmitter = this.path.includes('subEmitters');
    const others = allSystems(effect).filter(
      ({ system, path }) => !(isSubEmitter && isContainer(system)) && !selectedPaths.some((own) => dequal(own, path)),
    );
    const names = new Set(['', ...others.map(({ system }) => system.name), this.value]);
    return html`<kunai-choice-menu
      label=${this.label}
      .options=${[...[...names].map((name) => namePrefix + name), newOption]}
      .titleOf=${titleOf}
      .value=${namePrefix + this.value}
      @edit=${onEdit((option: string) => this.choose(option))}
    ></kunai-choice-menu>`;
  }

  private choose(option: string): void {
    const { document, messages } = this.editor;
    if (option !== newOption) this.dispatchEvent(new CustomEvent('edit', { detail: option.slice(namePrefix.length) }));
    else
      messages.attempt('New system', () =>
        document.commit(
          addLinkedSystem(document.effect, document.selectedPaths, [this.path, ...document.peersOf(this.path)]),
        ),
      );
  }
}
