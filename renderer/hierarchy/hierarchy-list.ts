import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Field } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';
import type { Revision } from '../document/revision';
import { onEdit } from '../inspector/controls/control';
import '../inspector/controls/text-box';
import { EditorView } from '../ui/editor-view';
import { focusChain, focusedTextBox } from '../ui/focus';
import { takeKey } from '../ui/keys';
import { isModalOpen } from '../ui/modal';
import { listenToWindowKeys } from '../ui/window-keys';

export type KeyActions = Record<string, () => unknown>;

/** What the lists of systems and of meshes share: their commands, renaming, and where the focus goes. */
export abstract class HierarchyList extends EditorView {
  @state() protected renaming = false;
  private shown = { generation: -1, selection: '' };

  /** Of the selected row, if that is in this list. */
  protected abstract get selection(): Path | undefined;
  protected abstract duplicate(): void;
  protected abstract delete(): void;
  /** Its own keys, for a row that has the focus. */
  protected abstract keyActions(event: KeyboardEvent): KeyActions;
  /** Those that need no focus in the list. */
  protected windowKeys?(event: KeyboardEvent): KeyActions;

  constructor() {
    super();
    // These need no focus in the list. Delete does, since it is so easily meant for something else.
    listenToWindowKeys(this, (event) => {
      if (!this.selection || isModalOpen() || focusedTextBox()) return;
      takeKey(event, { F2: () => this.startRenaming(), 'Ctrl+d': () => this.duplicate(), ...this.windowKeys?.(event) });
    });
  }

  /** Whatever selects a row, such as a paste or an undo, gives it the focus unless that is in use elsewhere. */
  protected override async updated(): Promise<void> {
    const before = this.shown;
    this.shown = { generation: this.editor.document.generation, selection: String(this.selection) };
    if (this.shown.generation !== before.generation || this.shown.selection === before.selection) return;
    // By then the inspector has dropped the last selection's controls, and any focus in them.
    await this.updateComplete;
    const chain = focusChain();
    const isFree = chain[0] === document.body || chain.some((host) => host instanceof HierarchyList);
    if (isFree && !this.renaming) this.focusRow();
  }

  protected renderName(name: string, field: Field, label: string, isSelected: boolean): TemplateResult {
    if (!isSelected || !this.renaming) return html`<span class="grow ellipsis" title=${name}>${name}</span>`;
    const { document, messages } = this.editor;
    const path = [...this.selection!, 'name'];
    return html`<kunai-text-box
      class="grow"
      label=${label}
      .value=${name}
      @edit=${onEdit((typed: string) => messages.attempt('Name', () => document.setField(path, field, typed)))}
      @focusout=${() => (this.renaming = false)}
    ></kunai-text-box>`;
  }

  protected change(subject: string, edit: (effect: Effect) => Revision): void {
    const { document, messages } = this.editor;
    messages.attempt(subject, () => document.commit(edit(document.effect)));
    void this.focusSelected();
  }

  protected async startRenaming(): Promise<void> {
    this.renaming = true;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('kunai-text-box')?.focus();
  }

  protected keyPressed(event: KeyboardEvent): void {
    if ((event.target as Element).role !== 'treeitem') {
      if (event.key === 'Enter' || event.key === 'Escape') void this.focusSelected();
      return;
    }
    const remove = (): void => this.delete();
    const onSelected = this.selection && { Delete: remove, Backspace: remove, Enter: () => this.startRenaming() };
    takeKey(event, { ...this.keyActions(event), ...onSelected });
  }

  protected async focusSelected(): Promise<void> {
    await this.updateComplete;
    this.focusRow();
  }

  private focusRow(): void {
    this.renderRoot.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  }
}
