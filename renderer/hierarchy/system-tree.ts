import { dequal } from 'dequal';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Path } from '../../modules/fields/validate';
import { type System, systemFields } from '../../modules/format/effect';
import { foldsOf } from '../document/folds';
import { groupSystems, ungroup } from '../document/group-edits';
import type { Store } from '../document/store';
import { valueAt } from '../document/paths';
import { addSystem, deleteSystem, duplicateSystems, editEach } from '../document/system-edits';
import { type Destination, destinationTowards, type Direction, moveSystems } from '../document/system-moves';
import { rolesOf, type SystemRole } from '../document/system-roles';
import { baseStyles } from '../ui/base-styles';
import { showContextMenu } from '../ui/context-menu';
import { drag, type DragEnd } from '../ui/drag';
import { keepFocus } from '../ui/focus';
import { icon, iconButton } from '../ui/icons';
import { addEffect, effectDragType, openNested } from './add-effect';
import { AddEffectSheet } from './add-effect-sheet';
import { HierarchyList, type KeyActions } from './hierarchy-list';
import { listStyles } from './list-styles';
import './mesh-list';
import { type Drop, dropAt } from './system-drag';
import { type SystemCommands, systemMenu } from './system-menu';
import { rowsOf, type SystemRow } from './system-rows';
import { systemTreeStyles } from './system-tree-styles';

const keepFromRow = (event: Event): void => event.stopPropagation();

/** All that a row shows, apart from its `SystemRow`. */
interface RowState extends SystemRole {
  /** Its place in the selection: 0 for the primary one, and -1 outside. */
  readonly rank: number;
  readonly isSoloed: boolean;
  readonly isMuted: boolean;
  readonly isUnseen: boolean;
  readonly isTabStop: boolean;
  readonly problem?: string;
  readonly drop?: Drop;
}

@customElement('kunai-system-tree')
export class SystemTree extends HierarchyList {
  static override styles = [baseStyles, listStyles, systemTreeStyles];

  @state() private drop?: Drop;
  /** An effect is being dragged over it. */
  @state() private isOffered = false;
  /** The click that ends a drag selects nothing. */
  private wasDragged = false;

  private readonly commands: SystemCommands = {
    addSystem: () => this.change('Add system', (effect) => addSystem(effect)),
    addChild: () => this.change('Add child', (effect) => addSystem(effect, this.selection)),
    addEffect: () => new AddEffectSheet(this.editor).show(),
    rename: () => void this.startRenaming(),
    duplicate: () => this.duplicate(),
    delete: () => this.delete(),
    group: () => this.change('Group', (effect) => groupSystems(effect, this.paths)),
    ungroup: () => {
      const groups = this.paths.filter((path) => valueAt<System>(this.editor.document.effect, path).group);
      if (groups.length > 0) this.change('Ungroup', (effect) => editEach(effect, groups, ungroup));
    },
    unpack: () =>
      this.change('Unpack', (effect) => {
        const selection = this.selection!;
        return { effect: this.editor.document.nesting.unpack(effect, selection), selection };
      }),
    solo: () => this.paths.forEach((path) => this.editor.preview.visibility.toggleSolo(path)),
    mute: () => this.paths.forEach((path) => this.editor.preview.visibility.toggleMute(path)),
  };

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview, foldsOf(this.editor.document)];
  }

  protected get selection(): Path | undefined {
    return this.editor.document.selected?.path;
  }

  private get paths(): Path[] {
    return this.editor.document.selectedPaths;
  }

  protected override windowKeys({ shiftKey }: KeyboardEvent): KeyActions {
    return { 'Ctrl+g': shiftKey ? this.commands.ungroup : this.commands.group };
  }

  protected override render(): TemplateResult {
    const { document } = this.editor;
    const { commands } = this;
    const none = !document.selected;
    const rows = rowsOf(document);
    const isFlat = rows.every(({ isFolded }) => isFolded === undefined);
    return html`
      <header class="row">
        <h2 class="grow ellipsis">Systems</h2>
        ${iconButton('add', 'Add system', commands.addSystem)}
        ${iconButton('addChild', 'Add child', commands.addChild, none || !!document.selected?.system.nested)}
        ${iconButton('addEffect', 'Add effect', commands.addEffect)}
        ${iconButton('duplicate', 'Duplicate', commands.duplicate, none)}
        ${iconButton('delete', 'Delete', commands.delete, none)}
      </header>
      <div
        class=${classMap({ flat: isFlat, offered: this.isOffered })}
        role="tree"
        aria-label="Systems"
        aria-multiselectable="true"
        @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
        @contextmenu=${(event: MouseEvent) => this.showMenu(event)}
        @dragover=${this.effectDragged}
        @dragleave=${() => (this.isOffered = false)}
        @drop=${this.effectDropped}
      >
        ${this.renderRows(rows)}
      </div>
      <kunai-mesh-list></kunai-mesh-list>
    `;
  }

  private renderRows(rows: readonly SystemRow[]): unknown[] {
    const { document, preview } = this.editor;
    const { visibility } = preview;
    const { hidden } = visibility;
    const selection = this.paths.map(String);
    const roles = rolesOf(document.expanded, preview.hasRealGpu);
    return rows.map((row, i) => {
      const { system, ancestors, ...place } = row;
      const rank = selection.indexOf(String(row.path));
      const shown: RowState = {
        ...roles[row.index],
        rank,
        isSoloed: visibility.isSoloed(row.path),
        isMuted: visibility.isMuted(row.path),
        isUnseen: hidden.has(row.index),
        isTabStop: rank === 0 || (i === 0 && selection.length === 0),
        problem: document.nestingProblems.find(({ path }) => dequal(path, row.path))?.message,
        drop: this.drop?.row === i ? this.drop : undefined,
      };
      // Most edits change no row.
      const inputs = [JSON.stringify([place, shown, system.nested?.file]), this.renaming];
      return guard(inputs, () => this.renderItem(row, shown));
    });
  }

  private renderItem(row: SystemRow, shown: RowState): TemplateResult {
    const { system, path, owner, kind, name, isFolded } = row;
    const { rank, drop, backend } = shown;
    const open = (): void => {
      const { nested } = valueAt<System>(this.editor.document.effect, owner ?? path);
      void (nested ? openNested(this.editor, nested.file) : this.startRenaming());
    };
    return html`<div
      class=${classMap({ row: true, unseen: shown.isUnseen, borrowed: !!owner })}
      role="treeitem"
      aria-label=${system.name}
      aria-level=${path.length / 2}
      aria-expanded=${isFolded === undefined ? nothing : !isFolded}
      aria-selected=${rank >= 0}
      aria-current=${rank === 0}
      data-kind=${kind}
      data-drop=${drop?.where ?? nothing}
      tabindex=${shown.isTabStop ? 0 : -1}
      style=${styleMap({ '--depth': path.length / 2 - 1, '--drop-depth': drop?.depth })}
      @pointerdown=${(press: PointerEvent) => this.dragItem(press, owner ?? path)}
      @click=${(click: MouseEvent) => this.clicked(click, owner ?? path)}
      @dblclick=${open}
      @contextmenu=${(event: MouseEvent) => this.showMenu(event, owner ?? path)}
    >
      ${this.renderFold(row)}${this.renderMark(row, shown)}${this.renderName(name, systemFields.name, 'System name', rank === 0)}${this.renderSwitches(row, shown)}${
        kind === 'system'
          ? html`<span class="backend ${backend}" title=${shown.why ?? nothing}>${backend.toUpperCase()}</span>`
          : nothing
      }
    </div>`;
  }

  /** The arrow keys do its work, so Tab passes it by. */
  private renderFold({ name, path, isFolded }: SystemRow): TemplateResult | typeof nothing {
    if (isFolded === undefined) return nothing;
    return html`<button
      class="quiet fold"
      tabindex="-1"
      aria-label="${isFolded ? 'Unfold' : 'Fold'} ${name}"
      @pointerdown=${keepFromRow}
      @mousedown=${keepFocus}
      @dblclick=${keepFromRow}
      @click=${(click: Event) => {
        keepFromRow(click);
        foldsOf(this.editor.document).setFolded([path], !isFolded);
      }}
    >
      ${icon('chevron')}
    </button>`;
  }

  private renderMark({ kind, system }: SystemRow, { emittedBy, problem }: RowState): TemplateResult {
    const mark = (look: string, label: string, title: string, drawing: TemplateResult): TemplateResult =>
      html`<span class="mark row ${look}" role="img" aria-label=${label} title=${title}>${drawing}</span>`;
    if (problem) return mark('problem', 'Has a problem', problem, icon('warning'));
    if (system.nested) return mark('nested', 'Nested effect', system.nested.file, icon('nested'));
    if (emittedBy.length === 0) return icon(kind);
    return mark('', 'Sub-emitter', `Sub-emitter of ${emittedBy.join(', ')}`, icon('subEmitter'));
  }

  private renderSwitches({ system, path }: SystemRow, { isSoloed, isMuted, rank }: RowState): TemplateResult {
    const { visibility } = this.editor.preview;
    const button = (action: 'Solo' | 'Mute', isOn: boolean): TemplateResult =>
      html`<button
        class="quiet ${action.toLowerCase()}"
        title="${action} (${action[0]})"
        aria-label="${action} ${system.name}"
        aria-pressed=${isOn}
        tabindex=${rank === 0 ? 0 : -1}
        @click=${() => visibility[`toggle${action}`](path)}
      >
        ${action[0]}
      </button>`;
    return html`<span
      class="switches ${isSoloed || isMuted ? 'used' : ''}"
      @pointerdown=${keepFromRow}
      @click=${keepFromRow}
      @dblclick=${keepFromRow}
      @keydown=${(event: KeyboardEvent) => event.key === 'Enter' && keepFromRow(event)}
      >${button('Solo', isSoloed)}${button('Mute', isMuted)}</span
    >`;
  }

  /** A row that is not selected becomes so. The box of a name keeps its own menu. */
  private async showMenu(event: MouseEvent, path?: Path): Promise<void> {
    if (this.renaming) return;
    event.preventDefault();
    event.stopPropagation();
    if (path && !this.isSelected(path)) this.editor.document.select(path);
    await this.focusSelected();
    await showContextMenu(event, 'Systems', systemMenu(this.editor, this.commands, !!path));
  }

  private effectDragged(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes(effectDragType)) return;
    event.preventDefault();
    this.isOffered = true;
  }

  private effectDropped(event: DragEvent): void {
    this.isOffered = false;
    const path = event.dataTransfer?.getData(effectDragType);
    if (!path) return;
    event.preventDefault();
    event.stopPropagation();
    void addEffect(this.editor, path, event.altKey || event.ctrlKey ? 'copy' : 'reference');
  }

  protected duplicate(): void {
    this.change('Duplicate', (effect) => duplicateSystems(effect, this.paths));
  }

  protected delete(): void {
    this.change('Delete', (effect) => editEach(effect, this.paths, deleteSystem));
  }

  private move(paths: readonly Path[], destination: Destination | undefined): void {
    if (destination) this.change('Move', (effect) => moveSystems(effect, paths, destination));
  }

  private isSelected(path: Path): boolean {
    return this.paths.some((own) => dequal(own, path));
  }

  private dragItem(press: PointerEvent, path: Path): void {
    this.wasDragged = false;
    if (press.button !== 0 || this.renaming) return;
    const dragged = this.isSelected(path) ? this.paths : [path];
    const rows = rowsOf(this.editor.document);
    const elements = [...this.renderRoot.querySelectorAll('[role=treeitem]')];
    const follow = (event: PointerEvent): void => {
      this.drop = dropAt(event, elements, rows, dragged);
      // Brings the next rows in, where the list is longer than its panel.
      if (this.drop) for (const by of [-1, 1]) elements[this.drop.row + by]?.scrollIntoView({ block: 'nearest' });
    };
    const end = (how: DragEnd): void => {
      this.wasDragged = how !== 'clicked';
      if (how === 'dropped') this.move(dragged, this.drop);
      this.drop = undefined;
      if (how !== 'clicked') void this.focusSelected();
    };
    drag(press, follow, { end });
  }

  private clicked({ shiftKey, ctrlKey, metaKey }: MouseEvent, path: Path): void {
    if (this.wasDragged) return;
    const { document } = this.editor;
    const others = this.paths.filter((other) => !dequal(other, path));
    if (shiftKey) this.selectUpTo(path);
    else if (!ctrlKey && !metaKey) document.select(path);
    else if (others.length === this.paths.length) document.select(path, others);
    else if (others.length > 0) document.select(others[0], others.slice(1));
  }

  private get selectableRows(): SystemRow[] {
    return rowsOf(this.editor.document).filter(({ owner }) => !owner);
  }

  /** From the system that was selected first, which stays last in the selection. */
  private selectUpTo(path: Path): void {
    const paths = this.selectableRows.map((row) => row.path);
    const [to, from] = [path, this.paths.at(-1) ?? path].map((end) => paths.findIndex((own) => dequal(own, end)));
    const others = to < from ? paths.slice(to + 1, from + 1) : paths.slice(Math.max(from, 0), to).reverse();
    this.editor.document.select(path, others);
  }

  private moveSelection(by: number, extend = false): void {
    const rows = this.selectableRows;
    const next = rows[rows.findIndex(({ path }) => dequal(path, this.selection)) + by];
    if (next && extend) this.selectUpTo(next.path);
    else if (next) this.editor.document.select(next.path);
  }

  /** As in any tree: a branch folds or unfolds first, and then the selection goes out or in. */
  private stepSideways(isOutward: boolean): void {
    const { document } = this.editor;
    const { path, isFolded, kind } = this.selectableRows.find((row) => dequal(row.path, this.selection))!;
    if (isFolded === !isOutward) foldsOf(document).setFolded([path], isOutward);
    else if (isOutward && path.length > 2) document.select(path.slice(0, -2));
    else if (!isOutward && isFolded === false && kind !== 'nested') this.moveSelection(1);
  }

  protected keyActions({ shiftKey }: KeyboardEvent): KeyActions {
    const { paths } = this;
    const move = (to: Direction) => (): void =>
      this.move(paths, destinationTowards(this.editor.document.effect, paths, to));
    return {
      ArrowUp: () => this.moveSelection(-1, shiftKey),
      ArrowDown: () => this.moveSelection(1, shiftKey),
      ...(paths.length > 0 && {
        ArrowLeft: () => this.stepSideways(true),
        ArrowRight: () => this.stepSideways(false),
        'Alt+ArrowUp': move('up'),
        'Alt+ArrowDown': move('down'),
        'Alt+ArrowRight': move('in'),
        'Alt+ArrowLeft': move('out'),
        s: this.commands.solo,
        m: this.commands.mute,
        // A Mac has no key for the menu.
        ...(shiftKey && { F10: () => this.showMenuAtRow() }),
      }),
    };
  }

  private showMenuAtRow(): void {
    const { left, bottom } = this.renderRoot.querySelector('[aria-current=true]')!.getBoundingClientRect();
    void this.showMenu(new MouseEvent('contextmenu', { clientX: left + 24, clientY: bottom }), this.selection);
  }
}
