import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Path } from '../../modules/fields/validate';
import type { EffectMesh } from '../../modules/format/effect';
import { meshFields } from '../../modules/stack/mesh-dissolve';
import { chooseAsset } from '../shell/choose-asset';
import { addBox, addModel, deleteMesh, duplicateMesh } from '../document/mesh-edits';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { icon, iconButton } from '../ui/icons';
import { HierarchyList, type KeyActions } from './hierarchy-list';
import { listStyles } from './list-styles';

@customElement('kunai-mesh-list')
export class MeshList extends HierarchyList {
  static override styles = [
    baseStyles,
    listStyles,
    css`
      :host {
        display: flex;
        flex: none;
        flex-direction: column;
        max-height: 45%;
        border-top: 1px solid var(--seam);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected get selection(): Path | undefined {
    const { selectedMesh } = this.editor.document;
    return selectedMesh === undefined ? undefined : ['meshes', selectedMesh];
  }

  protected override render(): TemplateResult {
    const { effect, selectedMesh } = this.editor.document;
    const none = selectedMesh === undefined;
    return html`
      <header class="row">
        <h2 class="grow ellipsis">Meshes</h2>
        ${iconButton('folder', 'Add model', () => this.chooseModel())}
        ${iconButton('add', 'Add box', () => this.change('Add box', addBox))}
        ${iconButton('duplicate', 'Duplicate mesh', () => this.duplicate(), none)}
        ${iconButton('delete', 'Delete mesh', () => this.delete(), none)}
      </header>
      ${
        effect.meshes.length === 0
          ? nothing
          : html`<div role="tree" aria-label="Meshes" @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}>
              ${effect.meshes.map((mesh, index) => this.renderItem(mesh, index))}
            </div>`
      }
    `;
  }

  private renderItem({ name }: EffectMesh, index: number): TemplateResult {
    const { document } = this.editor;
    const isSelected = index === document.selectedMesh;
    const select = (): void => document.select(['meshes', index]);
    return html`<div
      class="row"
      role="treeitem"
      aria-label=${name}
      aria-selected=${isSelected}
      aria-current=${isSelected}
      tabindex=${index === (document.selectedMesh ?? 0) ? 0 : -1}
      @click=${select}
      @dblclick=${() => this.startRenaming()}
    >
      ${icon('mesh')}${this.renderName(name, meshFields.name, 'Mesh name', isSelected)}
    </div>`;
  }

  protected duplicate(): void {
    this.change('Duplicate', (effect) => duplicateMesh(effect, this.editor.document.selectedMesh!));
  }

  protected delete(): void {
    this.change('Delete', (effect) => deleteMesh(effect, this.editor.document.selectedMesh!));
  }

  private async chooseModel(): Promise<void> {
    const path = await chooseAsset(this.editor, 'model');
    if (path === null) return;
    this.change('Add model', (effect) => addModel(effect, path));
    this.editor.preview.camera.frameEffect();
  }

  protected keyActions(): KeyActions {
    const { document } = this.editor;
    const { selectedMesh, effect } = document;
    const move = (by: number) => (): void => {
      const index = selectedMesh === undefined ? 0 : selectedMesh + by;
      if (effect.meshes[index]) document.select(['meshes', index]);
    };
    return { ArrowUp: move(-1), ArrowDown: move(1), Enter: move(0) };
  }
}
