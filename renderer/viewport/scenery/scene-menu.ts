import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { basename } from 'pathe';
import {
  builtinFigure,
  type fileFields,
  findNamed,
  setupFields,
  setupPathOf,
} from '../../../modules/protocol/preview-setup';
import type { Store } from '../../document/store';
import '../../inspector/controls/choice-menu';
import { onEdit } from '../../inspector/controls/control';
import '../../inspector/field-row';
import { labelOf } from '../../inspector/shown-fields';
import { chooseAsset } from '../../shell/choose-asset';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { iconButton } from '../../ui/icons';
import { menuStyles } from './menu-styles';

type Name = keyof typeof setupFields;

const labelFor = (name: Name): string => labelOf(name, setupFields[name]);

/** The backdrop, the level and the character that the effect is shown with. */
@customElement('kunai-scene-menu')
export class SceneMenu extends EditorView {
  static override styles = [baseStyles, menuStyles];

  protected watched(): Store[] {
    return [this.editor.preview, this.editor.document];
  }

  protected override render(): TemplateResult {
    const { preview, document } = this.editor;
    const { level, character } = preview.setup.values;
    const scenery = preview.scene?.stage.scenery;
    const rows = (...names: Name[]): TemplateResult[] => names.map((name) => this.renderRow(name));
    const carrying = [
      this.renderNames('animation', 'Rest pose', scenery?.character?.animations),
      ...rows('facing'),
      this.renderNames('bone', 'None', scenery?.character?.bones),
      ...rows('follows', 'offset', 'rotation'),
      this.renderFile('prop'),
    ];
    const kept = document.path
      ? `Kept in ${basename(setupPathOf(document.path))}, which no game loads.`
      : 'Kept beside the effect, once that is saved.';
    return html`
      <section>${this.renderFile('backdrop')}</section>
      <section>${this.renderFile('level')} ${level ? rows('spot', 'levelScale') : nothing}</section>
      <section>${this.renderFile('character', builtinFigure)} ${character ? carrying : nothing}</section>
      <section>
        ${scenery?.faults.map((fault) => html`<p role="alert">${fault}</p>`)}
        <p class="caption">${kept}</p>
      </section>
    `;
  }

  private set(name: Name, value: unknown): void {
    const { messages, preview } = this.editor;
    const { setup } = preview;
    if (name !== 'character') return messages.attempt(labelFor(name), () => setup.set(name, value));
    // Another character has clips and bones of its own.
    if (value !== setup.values.character)
      setup.replace({ ...setup.values, character: value as string, animation: '', bone: '' });
    preview.camera.frameEffect();
  }

  private renderRow(name: Name): TemplateResult {
    return html`<kunai-field-row
      label=${labelFor(name)}
      .field=${setupFields[name]}
      .value=${this.editor.preview.setup.values[name]}
      @edit=${onEdit((value) => this.set(name, value))}
    ></kunai-field-row>`;
  }

  private renderMenu(
    name: Name,
    value: string,
    options: string[],
    titleOf: (option: string) => string,
    more?: unknown,
  ): TemplateResult {
    return html`<div class="field">
      <span title=${setupFields[name].help}>${labelFor(name)}</span>
      <div class="row">
        <kunai-choice-menu
          class="grow"
          label=${labelFor(name)}
          title=${value}
          .options=${[...new Set(['', ...options, value])]}
          .titleOf=${titleOf}
          .value=${value}
          @edit=${onEdit((option) => this.set(name, option))}
        ></kunai-choice-menu>
        ${more}
      </div>
    </div>`;
  }

  private renderNames(
    name: 'animation' | 'bone',
    none: string,
    items: readonly { name: string }[] = [],
  ): TemplateResult {
    const value = this.editor.preview.setup.values[name];
    const names = items.map((item) => item.name);
    return this.renderMenu(name, findNamed(items, value)?.name ?? value, names, (option) => option || none);
  }

  private renderFile(name: (typeof fileFields)[number], ...builtins: string[]): TemplateResult {
    const value = this.editor.preview.setup.values[name];
    const choose = async (): Promise<void> => {
      const path = await chooseAsset(this.editor, name === 'backdrop' ? 'image' : 'model');
      if (path !== null) this.set(name, path);
    };
    const titleOf = (option: string): string =>
      option === builtinFigure ? 'Built-in figure' : basename(option) || 'None';
    return this.renderMenu(name, value, builtins, titleOf, [
      iconButton('folder', `Choose ${labelFor(name)}`, choose),
      iconButton('close', `Clear ${labelFor(name)}`, () => this.set(name, ''), value === ''),
    ]);
  }
}
