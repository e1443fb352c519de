import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { AnyValues } from '../../modules/fields/fields';
import { formatPath, type Path } from '../../modules/fields/validate';
import { type PlacedSystem, systemFields, transformFields } from '../../modules/prefab/effect';
import { enabledField, type Module } from '../../modules/stack/module';
import { stackEntries } from '../../modules/stack/stack';
import { onEdit } from '../controls/control';
import { addEdgeParticles } from '../document/mesh-edits';
import type { Model } from '../document/model';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { iconButton } from '../ui/icons';
import './field-group';
import './foldout';
import { meshFoldouts, meshIdentityFields } from './mesh-foldouts';

const transform: Module = {
  title: 'Transform',
  help: 'Where the emitter stands. Children move with it.',
  alwaysOn: true,
  fields: transformFields,
};

/** The selected system or mesh: a foldout for each module, made from its fields alone. */
@customElement('kunai-inspector')
export class Inspector extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --mode-gutter: 18px;
        --inspector-label-width: 128px;
        --label-width: var(--inspector-label-width);
        display: block;
        overflow: hidden scroll;
        /* The title of an open foldout stays at the top. */
        scroll-padding-top: 24px;
        background: var(--panel);
      }
      .fold-all {
        position: absolute;
        top: 8px;
        right: 2px;
      }
      .identity {
        position: relative;
        padding: 8px 6px 8px 12px;
        border-bottom: 1px solid var(--seam);
      }
      footer {
        display: grid;
        padding: 10px 24px 12px 12px;
      }
      .identity .caption {
        margin: 4px 0 0 var(--label-width);
      }
      p {
        padding: 32px;
        color: var(--faint);
        text-align: center;
      }
    `,
  ];

  /** Foldouts that the user opened or closed. The others are open while their module is on. */
  private readonly folds = new Map<Module, boolean>([
    [transform, false],
    [meshFoldouts[0].module, false],
  ]);

  protected watched(): Model[] {
    return [this.editor.document];
  }

  protected override render(): unknown {
    const { selected, selectedMesh, generation } = this.editor.document;
    if (selectedMesh !== undefined) return keyed(`${generation} ${selectedMesh}`, this.renderMesh(selectedMesh));
    if (!selected) return html`<p>Add a system to edit its modules.</p>`;
    // Open popups and picked keys belong to one system.
    return keyed(`${generation} ${formatPath(selected.path)}`, this.renderSystem(selected));
  }

  private renderSystem({ system, path }: PlacedSystem): TemplateResult {
    const isAnyOpen =
      this.isOpen(transform, system.transform) ||
      stackEntries.some(([name, module]) => this.isOpen(module, system[name]));
    const foldAll = isAnyOpen
      ? iconButton('foldAll', 'Fold all modules', () => this.foldAll())
      : iconButton('unfoldAll', 'Unfold the modules that are on', () => this.resetFolds());
    return html`
      <div class="identity">
        <kunai-field-group .fields=${systemFields} .values=${system} .path=${path}></kunai-field-group>
        <span class="fold-all">${foldAll}</span>
      </div>
      ${this.renderModule(transform, system.transform, [...path, 'transform'])}
      ${stackEntries.map(([name, module]) => this.renderModule(module, system[name], [...path, name]))}
    `;
  }

  private renderMesh(index: number): TemplateResult {
    const { document, messages } = this.editor;
    const mesh = document.effect.meshes[index];
    const path = ['meshes', index];
    const addParticles = (): void =>
      messages.attempt('Add edge particles', () => document.commit(addEdgeParticles(document.effect, index)));
    const takesHit = mesh.dissolve.shape === 'sphere' && mesh.dissolve.mask === '';
    return html`
      <div class="identity">
        <kunai-field-group .fields=${meshIdentityFields} .values=${mesh} .path=${path}></kunai-field-group>
        ${takesHit ? html`<div class="caption">Click the model to set the hit.</div>` : nothing}
      </div>
      ${meshFoldouts.map(({ module, part }) => this.renderModule(module, part ? mesh[part] : { ...mesh }, part ? [...path, part] : path))}
      <footer><button @click=${addParticles}>Add edge particles</button></footer>
    `;
  }

  private isOpen(module: Module, values: AnyValues): boolean {
    return this.folds.get(module) ?? values.enabled !== false;
  }

  private foldAll(): void {
    for (const module of [transform, ...stackEntries.map(([, module]) => module)]) this.folds.set(module, false);
    this.requestUpdate();
  }

  private resetFolds(): void {
    for (const [, module] of stackEntries) this.folds.delete(module);
    this.requestUpdate();
  }

  private renderModule(module: Module, values: AnyValues, path: Path): TemplateResult {
    const { document, messages } = this.editor;
    const open = this.isOpen(module, values);
    const fold = (): void => {
      this.folds.set(module, !open);
      this.requestUpdate();
    };
    const enable = (enabled: boolean): void =>
      messages.attempt(module.title, () => {
        document.setField([...path, 'enabled'], enabledField, enabled);
        if (enabled) this.folds.delete(module);
      });
    return html`<kunai-foldout
      label=${module.title}
      help=${module.help}
      .open=${open}
      .value=${module.alwaysOn ? undefined : values.enabled}
      @fold=${fold}
      @edit=${onEdit(enable)}
    >
      ${open ? html`<kunai-field-group .fields=${module.fields} .values=${values} .path=${path}></kunai-field-group>` : nothing}
    </kunai-foldout>`;
  }
}
