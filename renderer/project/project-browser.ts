import { html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { basename, join } from 'pathe';
import { type FileKind, kindOfFile } from '../../modules/format/file-kinds';
import type { Store } from '../document/store';
import { addEffect } from '../hierarchy/add-effect';
import { runCommand } from '../shell/commands';
import { baseStyles } from '../ui/base-styles';
import { showContextMenu } from '../ui/context-menu';
import type { MenuItem } from '../ui/drop-menu';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton, type IconName } from '../ui/icons';
import { takeKey } from '../ui/keys';
import { segmentStyles } from '../ui/segment-styles';
import { folderOf } from './browser-rows';
import { browserStyles } from './browser-styles';
import './file-list';
import type { FileList } from './file-list';
import { useTexture } from './use-texture';

const filters: [label: string, kind?: FileKind][] = [
  ['All'],
  ['Effects', 'effect'],
  ['Textures', 'image'],
  ['Models', 'model'],
];

interface Action extends MenuItem {
  readonly icon: IconName;
  choose(): void;
}

/** The panel of the open folder. */
@customElement('kunai-project-browser')
export class ProjectBrowser extends EditorView {
  static override styles = [baseStyles, segmentStyles, browserStyles];

  @state() private search = '';
  @state() private kind?: FileKind;
  @query('kunai-file-list') private list!: FileList | null;
  @query('input') private searchBox!: HTMLInputElement;
  private folder: string | undefined;

  constructor() {
    super();
    this.addEventListener('keydown', (event) => {
      // Elsewhere this key searches the inspector.
      if (takeKey(event, { 'Ctrl+f': () => this.searchBox.select() })) event.stopPropagation();
    });
  }

  protected watched(): Store[] {
    return [this.editor.project, this.editor.files.tabs];
  }

  protected override willUpdate(): void {
    const { folder } = this.editor.project;
    if (folder !== this.folder) [this.folder, this.search, this.kind] = [folder, '', undefined];
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const { contents, problem } = editor.project;
    const selected = this.selected;
    return html`
      <header class="row">
        <h2 class="grow ellipsis">Folder</h2>
        ${iconButton('addFolder', 'New folder', () => this.addFolder(), !contents)}
        ${iconButton('gauge', 'Check folder', () => runCommand(editor, 'checkFolder'), !contents)}
        ${iconButton('export', 'Export folder', () => runCommand(editor, 'exportFolder'), !contents)}
        ${iconButton('close', 'Close folder', () => runCommand(editor, 'closeFolder'))}
      </header>
      <div class="filters">
        <label class="search row">
          ${icon('search')}
          <input
            class="grow"
            type="text"
            aria-label="Search files"
            placeholder="Search"
            .value=${this.search}
            @input=${() => (this.search = this.searchBox.value)}
            @keydown=${this.leaveSearch}
          />
        </label>
        <div class="row" role="group" aria-label="Kinds of file">
          ${filters.map(
            ([label, kind]) =>
              html`<button class="quiet" aria-pressed=${kind === this.kind} @click=${() => (this.kind = kind)}>
                ${label}
              </button>`,
          )}
        </div>
      </div>
      ${problem ? html`<p role="alert">${problem}</p>` : nothing}
      ${contents?.files.length === 0 ? html`<p>No effects yet. Save one in this folder, and it shows here.</p>` : nothing}
      ${
        contents &&
        keyed(
          this.folder,
          html`<kunai-file-list
            .contents=${contents}
            .search=${this.search}
            .kind=${this.kind}
            @menu=${({ detail }: CustomEvent<MouseEvent>) => this.showMenu(detail)}
            @pick=${() => this.requestUpdate()}
          ></kunai-file-list>`,
        )
      }
      <footer class="row">
        <span class="grow ellipsis caption" title=${selected ?? nothing}>${basename(selected ?? '')}</span>
        ${selected ? this.actionsFor(selected).map(({ name, icon, choose }) => iconButton(icon, name, choose)) : nothing}
      </footer>
    `;
  }

  /** While it is still there. */
  private get selected(): string | undefined {
    const name = this.list?.selected;
    const { files = [], folders = [] } = this.editor.project.contents ?? {};
    return folders.includes(name!) || files.some((file) => file.name === name) ? name : undefined;
  }

  private actionsFor(name: string): Action[] {
    const { editor, list } = this;
    const path = editor.project.pathOf(name);
    const kind = list!.isFolder(name) || editor.files.tabs.all.length === 0 ? undefined : kindOfFile(name);
    const actions: Partial<Record<FileKind, Action[]>> = {
      effect: [
        { name: 'Nest in the open effect', icon: 'nested', choose: () => void addEffect(editor, path, 'reference') },
        { name: 'Copy into the open effect', icon: 'duplicate', choose: () => void addEffect(editor, path, 'copy') },
      ],
      image: [{ name: 'Use in the selected system', icon: 'image', choose: () => void useTexture(editor, path) }],
    };
    return [
      ...((kind && actions[kind]) ?? []),
      { name: 'Rename', caption: 'F2', icon: 'rename', choose: () => void list!.rename(name) },
    ];
  }

  private showMenu(event: MouseEvent): void {
    const { files, project } = this.editor;
    const name = this.list!.selected!;
    const isEffect = !this.list!.isFolder(name) && kindOfFile(name) === 'effect';
    void showContextMenu(event, 'Files', [
      isEffect ? [{ name: 'Open', caption: 'Enter', choose: () => void files.openRecent(project.pathOf(name)) }] : [],
      name === '' ? [] : this.actionsFor(name),
      [{ name: 'New folder', choose: () => void this.addFolder() }],
    ]);
  }

  private leaveSearch(event: KeyboardEvent): void {
    const { files, project } = this.editor;
    const openFirst = (): void => {
      const name = this.list?.selectFirst();
      if (name !== undefined && kindOfFile(name) === 'effect') void files.openRecent(project.pathOf(name));
    };
    takeKey(event, { ArrowDown: () => this.list?.selectFirst(), Enter: openFirst, Escape: () => (this.search = '') });
  }

  /** In the selected folder, or beside the selected file. */
  private async addFolder(): Promise<void> {
    const { project } = this.editor;
    const { selected = '' } = this;
    const parent = this.list!.isFolder(selected) ? selected : folderOf(selected);
    let name = join(parent, 'new-folder');
    for (let n = 2; project.contents!.folders.includes(name); n++) name = join(parent, `new-folder-${n}`);
    if (!(await project.addSubfolder(name))) return;
    [this.search, this.kind] = ['', undefined];
    await this.updateComplete;
    await this.list?.rename(name);
  }
}
