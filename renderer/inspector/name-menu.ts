import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { dissolveFields, meshFields } from '../../modules/stack/mesh-dissolve';
import type { Model } from '../../modules/assets/assets';
import type { Field } from '../../modules/fields/fields';
import type { EffectMesh } from '../../modules/format/effect';
import { fields as shapeFields } from '../../modules/stack/shape/fields';
import './controls/choice-menu';
import { onEdit } from './controls/control';
import type { Store } from '../document/store';
import type { Editor } from '../shell/editor';
import { EditorView } from '../ui/editor-view';

interface Menu {
  /** What the empty name means. */
  readonly none: string;
  items(editor: Editor): readonly { name: string }[];
}

const selectedMesh = ({ document }: Editor): EffectMesh | undefined =>
  document.effect.meshes[document.selectedMesh ?? -1];

const selectedModel = (editor: Editor): Model | undefined =>
  editor.preview.scene?.assets.model(selectedMesh(editor)?.model ?? '');

const menus = new Map<Field, Menu>([
  [meshFields.animation, { none: 'Rest pose', items: (editor) => selectedModel(editor)?.clips ?? [] }],
  [meshFields.sockets.item.bone, { none: 'None', items: (editor) => selectedModel(editor)?.bones ?? [] }],
  [
    dissolveFields.mask,
    {
      none: 'None',
      items: (editor) =>
        editor.document.effect.meshes.filter((mesh) => mesh !== selectedMesh(editor) && mesh.dissolve.mask === ''),
    },
  ],
  [shapeFields.dissolvingMesh, { none: 'First mesh', items: ({ document }) => document.effect.meshes }],
]);

export const hasNameMenu = (field: Field): boolean => menus.has(field);

/** For text that names a mesh, or one of its animations or bones. Proposes a name in an `edit` event. */
@customElement('kunai-name-menu')
export class NameMenu extends EditorView {
  @property() label = '';
  @property({ attribute: false }) field!: Field;
  @property({ attribute: false }) value = '';

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { none, items } = menus.get(this.field)!;
    return html`<kunai-choice-menu
      label=${this.label}
      .options=${[...new Set(['', ...items(this.editor).map(({ name }) => name), this.value])]}
      .titleOf=${(name: string) => name || none}
      .value=${this.value}
      @edit=${onEdit((detail: string) => this.dispatchEvent(new CustomEvent('edit', { detail })))}
    ></kunai-choice-menu>`;
  }
}
