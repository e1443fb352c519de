import { dequal } from 'dequal';
import { css, html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type Effect, type PlacedSystem, systemFields } from '../../modules/prefab/effect';
import { onEdit } from '../controls/control';
import '../controls/text-box';
import type { Revision } from '../document/effect-document';
import type { Model } from '../document/model';
import { addSystem, deleteSystem, duplicateSystem } from '../document/system-edits';
import { rolesOf, type SystemRole } from '../document/system-roles';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import './mesh-list';

@customElement('kunai-system-tree')
export class SystemTree extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        background: var(--panel);
      }
      header.row {
        flex: none;
        gap: 1px;
        height: 32px;
        padding: 0 6px 0 12px;
      }
      [role='tree'] {
        flex: 1;
        padding: 0 4px 4px;
        overflow: hidden auto;
      }
      [role='treeitem'] {
        gap: 6px;
        height: 24px;
        padding: 0 6px 0 min(calc(7px + var(--depth) * 14px), 55%);
        border-radius: var(--radius);
        color: var(--label);
      }
      [role='treeitem']:hover {
        background: var(--raised);
      }
      [role='treeitem'][aria-selected='true'] {
        background: var(--accent-wash);
        color: var(--text);
      }
      [aria-selected='true'] .icon {
        color: var(--accent);
      }
      .mark {
        flex: none;
        color: var(--second-curve);
      }
      .backend {
        flex: none;
        font-size: 9px;
        font-weight: 600;
        letter-spacing: 0.05em;
      }
      .cpu {
        color: var(--cpu);
      }
      .gpu {
        color: var(--gpu);
      }
    `,
  ];

  @state() private renaming = false;

  protected watched(): Model[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult {
    const { effect, selected } = this.editor.document;
    const none = !selected;
    const all = allSystems(effect);
    const roles = rolesOf(all);
    return html`
      <header class="row">
        <h2 class="grow ellipsis">Systems</h2>
        ${iconButton('add', 'Add system', () => this.change('Add system', (effect) => addSystem(effect)))}
        ${iconButton('addChild', 'Add child', () => this.change('Add child', addSystem), none)}
        ${iconButton('duplicate', 'Duplicate', () => this.change('Duplicate', duplicateSystem), none)}
        ${iconButton('delete', 'Delete', () => this.change('Delete', deleteSystem), none)}
      </header>
      <div role="tree" aria-label="Systems" @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}>
        ${all.map((placed, i) => this.renderItem(placed, roles[i], dequal(placed.path, selected?.path)))}
      </div>
      <kunai-mesh-list></kunai-mesh-list>
    `;
  }

  private renderItem(
    { system, path, ancestors }: PlacedSystem,
    { backend, emittedBy }: SystemRole,
    isSelected: boolean,
  ): TemplateResult {
    const { document, messages } = this.editor;
    const rename = (name: string): void =>
      messages.attempt('Name', () => document.setField([...path, 'name'], systemFields.name, name));
    const name =
      isSelected && this.renaming
        ? html`<kunai-text-box
            class="grow"
            label="System name"
            .value=${system.name}
            @edit=${onEdit(rename)}
            @focusout=${() => (this.renaming = false)}
          ></kunai-text-box>`
        : html`<span class="grow ellipsis" title=${system.name}>${system.name}</span>`;
    const mark =
      emittedBy.length > 0
        ? html`<span class="mark row" role="img" aria-label="Sub-emitter" title="Sub-emitter of ${emittedBy.join(', ')}"
            >${icon('subEmitter')}</span
          >`
        : icon('system');
    const why = backend === system.backend ? '' : 'Linked systems share a back end, and one of them asks for the GPU.';
    return html`<div
      class="row"
      role="treeitem"
      aria-label=${system.name}
      aria-level=${ancestors.length + 1}
      aria-selected=${isSelected}
      tabindex=${isSelected ? 0 : -1}
      style=${styleMap({ '--depth': ancestors.length })}
      @click=${() => document.select(path)}
      @dblclick=${() => this.startRenaming()}
    >
      ${mark}${name}<span class="backend ${backend}" title=${why}>${backend.toUpperCase()}</span>
    </div>`;
  }

  private change(subject: string, edit: (effect: Effect, selection: Path) => Revision): void {
    const { document, messages } = this.editor;
    messages.attempt(subject, () => document.commit(edit(document.effect, document.selected?.path ?? [])));
  }

  private async startRenaming(): Promise<void> {
    this.renaming = true;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('kunai-text-box')!.focus();
  }

  private moveSelection(by: number): void {
    const { document } = this.editor;
    const systems = allSystems(document.effect);
    const next = systems[systems.findIndex(({ path }) => dequal(path, document.selected?.path)) + by];
    if (next) document.select(next.path);
  }

  private keyPressed(event: KeyboardEvent): void {
    if ((event.target as Element).role !== 'treeitem') {
      if (event.key === 'Enter' || event.key === 'Escape') void this.focusSelected();
      return;
    }
    const actions: Record<string, () => void> = {
      ArrowUp: () => this.moveSelection(-1),
      ArrowDown: () => this.moveSelection(1),
      Delete: () => this.change('Delete', deleteSystem),
      Backspace: () => this.change('Delete', deleteSystem),
      'Ctrl+d': () => this.change('Duplicate', duplicateSystem),
      F2: () => this.startRenaming(),
      Enter: () => this.startRenaming(),
    };
    const action = actions[`${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.key}`];
    if (!action) return;
    event.preventDefault();
    action();
    if (!this.renaming) void this.focusSelected();
  }

  private async focusSelected(): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
  }
}
