import { type Range, VirtualizerController } from '@tanstack/lit-virtual';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { basename, extname, join } from 'pathe';
import { type FileKind, kindOfFile } from '../../modules/format/file-kinds';
import type { FolderContents } from '../../modules/protocol/folder-api';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, type IconName } from '../ui/icons';
import { chordOf, takeKey } from '../ui/keys';
import { dragTypes } from './browser-drags';
import { folderOf, nameAfterKey, type Row, rowsOf, typedName } from './browser-rows';
import { listStyles, metrics } from './browser-styles';
import { Thumbnails } from './thumbnails/thumbnails';

const icons: Record<FileKind, IconName> = { effect: 'system', image: 'image', model: 'mesh' };

const rowsInABlock = 4;

/** Rows come and go some at a time, so that most frames of a scroll change nothing in the page. */
function inBlocks({ startIndex, endIndex, count }: Range): number[] {
  const first = Math.max(rowsInABlock * Math.floor((startIndex - 1) / rowsInABlock), 0);
  const end = Math.min(first + rowsInABlock * (Math.ceil((endIndex - startIndex + 2) / rowsInABlock) + 1), count);
  return Array.from({ length: end - first }, (_, i) => first + i);
}

/** A folder's files as cards under headings. Only the rows in view exist. It fires `pick`, and `menu` with the mouse's event. */
@customElement('kunai-file-list')
export class FileList extends EditorView {
  static override styles = [baseStyles, listStyles];

  @property({ attribute: false }) contents!: FolderContents;
  @property() search = '';
  @property() kind?: FileKind;
  /** A file's or a folder's name. */
  @state() selected?: string;
  @state() private folded: ReadonlySet<string> = new Set();
  @state() private width = 0;
  @state() private renaming?: string;
  /** The folder that a drop would move into. */
  @state() private target?: string;
  @query('[role=tree]') private scroller!: HTMLElement | null;

  private rows: Row[] = [];
  private dragged?: string;
  private thumbnails!: Thumbnails;
  private readonly sizeWatcher = new ResizeObserver(() => (this.width = this.scroller!.clientWidth));
  private readonly list = new VirtualizerController<HTMLElement, HTMLElement>(this, {
    getScrollElement: () => (this.hasUpdated ? this.scroller : null),
    count: 0,
    estimateSize: (index) => this.heightOf(this.rows[index]),
    rangeExtractor: inBlocks,
  });

  private get columns(): number {
    return Math.max(1, Math.floor((this.width - metrics.margin + metrics.gap) / (metrics.narrowestCard + metrics.gap)));
  }

  protected watched(): Store[] {
    const { host, files, document } = this.editor;
    return [(this.thumbnails ??= new Thumbnails(host)), files.tabs, document];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizeWatcher.disconnect();
    this.thumbnails.want([]);
  }

  isFolder(name: string): boolean {
    return name === '' || this.contents.folders.includes(name);
  }

  /** Unfolds the way to it, and scrolls there. */
  async select(name: string): Promise<void> {
    const hiding = [...this.folded].filter(
      (folder) => name !== folder && `/${name}`.startsWith(join('/', folder, '/')),
    );
    if (hiding.length > 0) this.folded = new Set([...this.folded].filter((folder) => !hiding.includes(folder)));
    this.selected = name;
    await this.updateComplete;
    const index = this.rows.findIndex(({ names }) => names.includes(name));
    if (index >= 0) this.list.getVirtualizer().scrollToIndex(index);
  }

  override focus(): void {
    this.scroller?.focus();
  }

  selectFirst(): string | undefined {
    const [name] = this.rows.find(({ heading }) => !heading)?.names ?? [];
    if (name !== undefined) void this.select(name);
    this.focus();
    return name;
  }

  async rename(name: string): Promise<void> {
    if (name === '') return;
    await this.select(name);
    this.renaming = name;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('contents')) this.thumbnails.checkAgain();
    if (changed.has('search') || changed.has('kind')) this.scroller?.scrollTo(0, 0);
    if (changed.has('selected')) this.dispatchEvent(new Event('pick'));
    if (!['contents', 'search', 'kind', 'folded', 'width'].some((name) => changed.has(name))) return;
    const { search, kind, folded } = this;
    this.rows = rowsOf(this.contents, { search, kind, folded }, this.columns);
    this.list.setOptions({ count: this.rows.length });
    this.list.getVirtualizer().measure();
  }

  protected override firstUpdated(): void {
    this.sizeWatcher.observe(this.scroller!);
  }

  protected override updated(): void {
    const { startIndex = 0, endIndex = -1 } = this.list.getVirtualizer().range ?? {};
    const inView = this.rows.slice(startIndex, endIndex + 1).flatMap(({ names, heading }) => (heading ? [] : names));
    const pictured = inView.filter((name) => kindOfFile(name) !== 'model');
    this.thumbnails.want(pictured.map((name) => this.editor.project.pathOf(name)));

    const box = this.renderRoot.querySelector('input');
    if (!box || box.matches(':focus')) return;
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, box.value.length - (this.isFolder(this.renaming!) ? 0 : extname(box.value).length));
  }

  protected override render(): TemplateResult {
    const virtualizer = this.list.getVirtualizer();
    const items = virtualizer.getVirtualItems();
    const isSelectedDrawn = items.some(({ index }) => this.rows[index].names.includes(this.selected!));
    return html`<div
      role="tree"
      aria-label="Files"
      tabindex="0"
      aria-activedescendant=${isSelectedDrawn ? 'selected' : nothing}
      @keydown=${this.keyPressed}
      @contextmenu=${(event: MouseEvent) => event.target === this.scroller && this.askForMenu(event, this.selected ?? '')}
      @dragleave=${() => (this.target = undefined)}
      @dragend=${() => (this.target = this.dragged = undefined)}
    >
      ${this.rows.length === 0 ? html`<p>Nothing here matches.</p>` : nothing}
      <div class="rows" style="height: ${virtualizer.getTotalSize()}px; --columns: ${this.columns}">
        ${repeat(
          items,
          ({ index }) => this.rows[index].names[0],
          ({ index, start, size }) => this.renderRow(this.rows[index], start, size),
        )}
      </div>
    </div>`;
  }

  private heightOf({ heading }: Row): number {
    const { columns } = this;
    const card = (this.width - metrics.margin - (columns - 1) * metrics.gap) / columns;
    return heading ? metrics.heading : Math.round(0.75 * Math.max(card, 0)) + metrics.label + metrics.gap;
  }

  private renderRow(row: Row, start: number, size: number): TemplateResult {
    const { folder, names, heading } = row;
    const { renaming } = this;
    return html`<div
      class=${classMap({ line: true, target: folder === this.target })}
      style="height: ${size}px; top: ${start}px"
      @dragover=${(event: DragEvent) => this.dragOver(event, folder)}
      @drop=${() => this.drop(folder)}
    >
      ${heading ? this.renderHeading(folder, heading) : names.map((name) => this.renderCard(name))}
      ${renaming !== undefined && names.includes(renaming) ? this.renderNameBox(renaming) : nothing}
    </div>`;
  }

  private renderHeading(folder: string, { count, isFolded }: NonNullable<Row['heading']>): TemplateResult {
    const parents = folderOf(folder);
    const label = basename(folder || this.editor.project.folder!);
    return html`<div
      class="heading row"
      role="treeitem"
      id=${folder === this.selected ? 'selected' : nothing}
      title=${folder || this.editor.project.folder!}
      aria-label=${folder || label}
      aria-expanded=${!isFolded}
      aria-selected=${folder === this.selected}
      draggable=${folder !== ''}
      @click=${() => (this.selected = folder)}
      @dblclick=${() => this.fold(folder)}
      @contextmenu=${(event: MouseEvent) => this.askForMenu(event, folder)}
      @dragstart=${(event: DragEvent) => this.dragStart(event, folder)}
    >
      <button
        class="quiet"
        tabindex="-1"
        aria-label=${isFolded ? 'Unfold' : 'Fold'}
        @click=${() => this.fold(folder)}
        @dblclick=${(event: Event) => event.stopPropagation()}
      >
        ${icon('chevron')}
      </button>
      <span class="grow ellipsis"><span class="parents">${parents && `${parents}/`}</span>${label}</span>
      <span class="caption">${count}</span>
    </div>`;
  }

  private renderCard(name: string): TemplateResult {
    const { project, files, document } = this.editor;
    const [path, kind] = [project.pathOf(name), kindOfFile(name)!];
    const { url, problem } = this.thumbnails.of(path) ?? {};
    return html`<div
      class=${classMap({ card: true, shown: path === document.path })}
      role="treeitem"
      id=${name === this.selected ? 'selected' : nothing}
      title=${problem ?? name}
      aria-label=${name}
      aria-selected=${name === this.selected}
      draggable="true"
      @click=${() => (this.selected = name)}
      @dblclick=${() => this.open(name)}
      @contextmenu=${(event: MouseEvent) => this.askForMenu(event, name)}
      @dragstart=${(event: DragEvent) => this.dragStart(event, name)}
    >
      <div class="picture ${kind} ${problem ? 'faulty' : ''}">
        ${url ? html`<img src=${url} alt="" decoding="async" />` : icon(problem ? 'warning' : icons[kind])}
      </div>
      <div class="row">
        ${kind === 'effect' ? nothing : icon(icons[kind])}
        <span class="grow ellipsis">${basename(name, kind === 'effect' ? extname(name) : '')}</span>
        ${files.tabs.of(path)?.document.unsaved ? html`<span class="dot" title="Unsaved changes">•</span>` : nothing}
      </div>
    </div>`;
  }

  private renderNameBox(name: string): TemplateResult {
    const finish = ({ target }: Event, isTaken: boolean): void => {
      if (this.renaming !== name) return;
      this.renaming = undefined;
      const { value } = target as HTMLInputElement;
      if (isTaken && value.trim() !== '') void this.move(name, typedName(name, value, this.isFolder(name)));
    };
    const keyPressed = (event: KeyboardEvent): void => {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      finish(event, event.key === 'Enter');
      this.focus();
    };
    return html`<input
      class="name"
      type="text"
      aria-label="File name"
      .value=${basename(name)}
      @keydown=${keyPressed}
      @blur=${(event: Event) => window.document.hasFocus() && finish(event, true)}
    />`;
  }

  private fold(folder: string): void {
    const folded = new Set(this.folded);
    this.folded = folded.delete(folder) ? folded : folded.add(folder);
  }

  private open(name: string): void {
    const { files, project } = this.editor;
    if (this.isFolder(name)) this.fold(name);
    else if (kindOfFile(name) === 'effect') void files.openRecent(project.pathOf(name));
  }

  private async move(from: string, to: string): Promise<void> {
    if (from !== to && (await this.editor.project.move(from, to))) await this.select(to);
  }

  private askForMenu(event: MouseEvent, name: string): void {
    this.selected = name;
    this.dispatchEvent(new CustomEvent('menu', { detail: event }));
  }

  private keyPressed(event: KeyboardEvent): void {
    if (event.target !== this.scroller) return;
    const { selected, rows } = this;
    const { startIndex = 0, endIndex = 1 } = this.list.getVirtualizer().range ?? {};
    const next = nameAfterKey(rows, selected, chordOf(event), Math.max(endIndex - startIndex, 1));
    if (next !== undefined) {
      event.preventDefault();
      void this.select(next);
    } else if (selected !== undefined) {
      takeKey(event, { Enter: () => this.open(selected), F2: () => this.rename(selected) });
    }
  }

  private dragStart({ dataTransfer }: DragEvent, name: string): void {
    const kind = this.isFolder(name) ? undefined : kindOfFile(name);
    this.selected = this.dragged = name;
    dataTransfer!.setData(dragTypes.name, name);
    if (kind) dataTransfer!.setData(dragTypes[kind], this.editor.project.pathOf(name));
  }

  private dragOver(event: DragEvent, folder: string): void {
    const { dragged } = this;
    if (dragged === undefined || !event.dataTransfer!.types.includes(dragTypes.name)) return;
    if (folder === folderOf(dragged) || `${folder}/`.startsWith(`${dragged}/`)) return;
    event.preventDefault();
    event.dataTransfer!.dropEffect = 'move';
    this.target = folder;
  }

  private drop(folder: string): void {
    const { dragged, target } = this;
    this.target = this.dragged = undefined;
    if (dragged !== undefined && target === folder) void this.move(dragged, join(folder, basename(dragged)));
  }
}
