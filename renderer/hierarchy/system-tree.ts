import { dequal } from 'dequal';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Path } from '../../modules/fields/validate';
import { allSystems, type PlacedSystem, systemFields } from '../../modules/format/effect';
import type { Store } from '../document/store';
import { valueAt } from '../document/paths';
import { addSystem, deleteSystem, duplicateSystems, editEach } from '../document/system-edits';
import { type Destination, destinationTowards, type Direction, moveSystems } from '../document/system-moves';
import { rolesOf, type SystemRole } from '../document/system-roles';
import { baseStyles } from '../ui/base-styles';
import { drag, type DragEnd } from '../ui/drag';
import { icon, iconButton } from '../ui/icons';
import { HierarchyList, type KeyActions } from './hierarchy-list';
import { listStyles } from './list-styles';
import './mesh-list';
import { type Drop, dropAt } from './system-drag';
import { systemTreeStyles } from './system-tree-styles';

const keepFromRow = (event: Event): void => event.stopPropagation();

@customElement('kunai-system-tree')
export class SystemTree extends HierarchyList {
  static override styles = [baseStyles, listStyles, systemTreeStyles];

  @state() private drop?: Drop;
  /** The click that ends a drag selects nothing. */
  private wasDragged = false;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview];
  }

  protected get selection(): Path | undefined {
    return this.editor.document.selected?.path;
  }

  protected override render(): TemplateResult {
    const { effect, selectedPaths } = this.editor.document;
    const none = selectedPaths.length === 0;
    const selection = selectedPaths.map((path) => path.join());
    const all = allSystems(effect);
    const roles = rolesOf(effect, this.editor.preview.hasRealGpu);
    return html`
      <header class="row">
        <h2 class="grow ellipsis">Systems</h2>
        ${iconButton('add', 'Add system', () => this.change('Add system', (effect) => addSystem(effect)))}
        ${iconButton('addChild', 'Add child', () => this.change('Add child', (effect) => addSystem(effect, this.selection)), none)}
        ${iconButton('duplicate', 'Duplicate', () => this.duplicate(), none)}
        ${iconButton('delete', 'Delete', () => this.delete(), none)}
      </header>
      <div
        role="tree"
        aria-label="Systems"
        aria-multiselectable="true"
        @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
      >
        ${all.map((placed, i) => this.renderIfChanged(placed, roles[i], i, selection.indexOf(placed.path.join())))}
      </div>
      <kunai-mesh-list></kunai-mesh-list>
    `;
  }

  /** Most edits change no row. */
  private renderIfChanged(placed: PlacedSystem, role: SystemRole, row: number, rank: number): unknown {
    const { system, path } = placed;
    const { visibility } = this.editor.preview;
    const marks = [visibility.isSoloed(path), visibility.isMuted(path), visibility.hidden.has(row)];
    const isFirstStop = row === 0 && !this.editor.document.selected;
    const shown = JSON.stringify([Object.keys(systemFields).map((name) => valueAt(system, [name])), path, role, marks]);
    return guard([shown, rank, isFirstStop, this.drop, this.renaming], () => this.renderItem(placed, role, row, rank));
  }

  /** `rank` is its place in the selection: 0 for the primary one, and -1 outside. */
  private renderItem(
    { system, path, ancestors }: PlacedSystem,
    { backend, why, emittedBy }: SystemRole,
    row: number,
    rank: number,
  ): TemplateResult {
    const { document, preview } = this.editor;
    const isPrimary = rank === 0;
    const drop = this.drop?.row === row ? this.drop : undefined;
    const name = this.renderName(system.name, systemFields.name, 'System name', isPrimary);
    const mark =
      emittedBy.length > 0
        ? html`<span class="mark row" role="img" aria-label="Sub-emitter" title="Sub-emitter of ${emittedBy.join(', ')}"
            >${icon('subEmitter')}</span
          >`
        : icon('system');
    return html`<div
      class="row ${preview.visibility.hidden.has(row) ? 'unseen' : ''}"
      role="treeitem"
      aria-label=${system.name}
      aria-level=${ancestors.length + 1}
      aria-selected=${rank >= 0}
      aria-current=${isPrimary}
      data-drop=${drop?.where ?? nothing}
      tabindex=${isPrimary || (row === 0 && !document.selected) ? 0 : -1}
      style=${styleMap({ '--depth': ancestors.length, '--drop-depth': drop?.depth })}
      @pointerdown=${(press: PointerEvent) => this.dragItem(press, path, rank >= 0)}
      @click=${(click: MouseEvent) => this.clicked(click, path)}
      @dblclick=${() => this.startRenaming()}
    >
      ${mark}${name}${this.renderSwitches(system.name, path, isPrimary)}<span
        class="backend ${backend}"
        title=${why ?? nothing}
        >${backend.toUpperCase()}</span
      >
    </div>`;
  }

  private renderSwitches(name: string, path: Path, isPrimary: boolean): TemplateResult {
    const { visibility } = this.editor.preview;
    const [isSoloed, isMuted] = [visibility.isSoloed(path), visibility.isMuted(path)];
    const button = (action: 'Solo' | 'Mute', isOn: boolean): TemplateResult =>
      html`<button
        class="quiet ${action.toLowerCase()}"
        title="${action} (${action[0]})"
        aria-label="${action} ${name}"
        aria-pressed=${isOn}
        tabindex=${isPrimary ? 0 : -1}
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

  protected duplicate(): void {
    this.change('Duplicate', (effect) => duplicateSystems(effect, this.editor.document.selectedPaths));
  }

  protected delete(): void {
    this.change('Delete', (effect) => editEach(effect, this.editor.document.selectedPaths, deleteSystem));
  }

  private move(paths: readonly Path[], destination: Destination | undefined): void {
    if (destination) this.change('Move', (effect) => moveSystems(effect, paths, destination));
  }

  private dragItem(press: PointerEvent, path: Path, isSelected: boolean): void {
    this.wasDragged = false;
    if (press.button !== 0 || this.renaming) return;
    const { effect, selectedPaths } = this.editor.document;
    const dragged = isSelected ? selectedPaths : [path];
    const rows = [...this.renderRoot.querySelectorAll('[role=treeitem]')];
    const follow = (event: PointerEvent): void => {
      this.drop = dropAt(event, rows, allSystems(effect), dragged);
      // Brings the next rows in, where the list is longer than its panel.
      if (this.drop) for (const by of [-1, 1]) rows[this.drop.row + by]?.scrollIntoView({ block: 'nearest' });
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
    const others = document.selectedPaths.filter((other) => !dequal(other, path));
    if (shiftKey) this.selectUpTo(path);
    else if (!ctrlKey && !metaKey) document.select(path);
    else if (others.length === document.selectedPaths.length) document.select(path, others);
    else if (others.length > 0) document.select(others[0], others.slice(1));
  }

  /** From the system that was selected first, which stays last in the selection. */
  private selectUpTo(path: Path): void {
    const { document } = this.editor;
    const paths = allSystems(document.effect).map((placed) => placed.path);
    const [to, from] = [path, document.selectedPaths.at(-1) ?? path].map((end) =>
      paths.findIndex((own) => dequal(own, end)),
    );
    document.select(path, to < from ? paths.slice(to + 1, from + 1) : paths.slice(from, to).reverse());
  }

  private moveSelection(by: number, extend = false): void {
    const { document } = this.editor;
    const systems = allSystems(document.effect);
    const next = systems[systems.findIndex(({ path }) => dequal(path, document.selected?.path)) + by];
    if (next && extend) this.selectUpTo(next.path);
    else if (next) document.select(next.path);
  }

  protected keyActions({ shiftKey }: KeyboardEvent): KeyActions {
    const { document, preview } = this.editor;
    const { effect, selectedPaths: paths } = document;
    const move = (to: Direction) => (): void => this.move(paths, destinationTowards(effect, paths, to));
    return {
      ArrowUp: () => this.moveSelection(-1, shiftKey),
      ArrowDown: () => this.moveSelection(1, shiftKey),
      ...(paths.length > 0 && {
        'Alt+ArrowUp': move('up'),
        'Alt+ArrowDown': move('down'),
        'Alt+ArrowRight': move('in'),
        'Alt+ArrowLeft': move('out'),
        s: () => paths.forEach((path) => preview.visibility.toggleSolo(path)),
        m: () => paths.forEach((path) => preview.visibility.toggleMute(path)),
      }),
    };
  }
}
