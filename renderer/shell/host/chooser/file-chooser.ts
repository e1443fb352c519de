import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { callsThrough } from '../../../../modules/protocol/call';
import {
  chooserCalls,
  type ChosenFile,
  type FolderEntry,
  type FolderListing,
} from '../../../../modules/protocol/chooser-api';
import { fileDialogs, type FilePurpose } from '../../../../modules/protocol/file-dialogs';
import { dialogStyles } from '../dialog-styles';
import { post } from '../post';

const server = callsThrough(chooserCalls, post);
const parameters = new URLSearchParams(location.search);
const purpose = parameters.get('purpose') as FilePurpose;
const suggestedName = parameters.get('name') ?? '';

/** The server lets only the editor frame this page, so the parent can be no one else. */
function finish(chosen: ChosenFile | null): void {
  window.parent.postMessage(chosen, '*');
}

/** Browses folders and picks a file, where there are no native dialogs. */
@customElement('kunai-file-chooser')
export class FileChooser extends LitElement {
  static override styles = [
    dialogStyles,
    css`
      form {
        position: fixed;
        inset: 0;
      }
      .folder-path {
        color: #9a9ca8;
        overflow-wrap: anywhere;
      }
      .entries {
        flex: 1;
        overflow-y: auto;
        border: 1px solid var(--line);
        border-radius: 4px;
        background: var(--well);
      }
      .entries button {
        display: block;
        width: 100%;
        padding: 3px 12px;
        border: 0;
        background: none;
        color: var(--accent);
        font: inherit;
        text-align: start;
        outline-offset: -1px;
      }
      .entries button.folder {
        color: inherit;
      }
      .entries button:hover {
        background: var(--line);
      }
      .new-folder {
        margin-right: auto;
      }
      [role='alert'] {
        color: #ff8f80;
        overflow-wrap: anywhere;
        white-space: pre-wrap;
      }
    `,
  ];

  @state() private listing?: FolderListing;
  @state() private problem = '';
  /** The existing file that the user has been asked about replacing. */
  @state() private replacing?: string;
  @state() private isNamingFolder = false;
  @query('.name') private nameInput!: HTMLInputElement;
  @query('.folder-name') private folderInput!: HTMLInputElement;

  protected override firstUpdated(): void {
    window.addEventListener('keydown', ({ key }) => {
      if (key !== 'Escape') return;
      if (this.isNamingFolder) void this.nameFolder(false);
      else finish(null);
    });
    this.nameInput.value = suggestedName;
    this.nameInput.focus();
    void this.list();
  }

  private async attempt(work: () => Promise<unknown>): Promise<void> {
    this.withdrawQuestion();
    await work().catch((error: Error) => (this.problem = error.message));
  }

  private list(folder?: string): Promise<void> {
    return this.attempt(async () => (this.listing = await server.list({ purpose, folder })));
  }

  private choose(name: string, replace = false): Promise<void> {
    return this.attempt(async () => {
      const folder = (this.listing ??= await server.list({ purpose })).path;
      const reply = await server.choose({ purpose, folder, name, replace });
      if ('chosen' in reply) finish(reply.chosen);
      else if ('wouldReplace' in reply) this.replacing = reply.wouldReplace;
      else [this.listing, this.nameInput.value] = [reply.listing, suggestedName];
    });
  }

  private async nameFolder(isNaming: boolean): Promise<void> {
    this.withdrawQuestion();
    this.isNamingFolder = isNaming;
    await this.updateComplete;
    (isNaming ? this.folderInput : this.nameInput).focus();
  }

  private makeFolder(): Promise<void> {
    return this.attempt(async () => {
      this.listing = await server.makeFolder({ purpose, folder: this.listing!.path, name: this.folderInput.value });
      await this.nameFolder(false);
    });
  }

  private withdrawQuestion(): void {
    this.problem = '';
    this.replacing = undefined;
  }

  private submit(event: Event): void {
    event.preventDefault();
    void (this.isNamingFolder ? this.makeFolder() : this.choose(this.nameInput.value));
  }

  private select({ name, path, isFolder }: FolderEntry): void {
    const { takesFolder } = fileDialogs[purpose];
    // With no name, the folder on show is the one that is chosen.
    if (takesFolder) this.nameInput.value = '';
    if (isFolder) return void this.list(path);
    if (takesFolder) return;
    void this.nameFolder(false);
    this.nameInput.value = name;
  }

  private renderEntry(entry: FolderEntry): TemplateResult {
    return html`
      <button
        type="button"
        class=${entry.isFolder ? 'folder' : 'file'}
        @click=${({ detail: clicks }: MouseEvent) => clicks < 2 && this.select(entry)}
        @dblclick=${() => !entry.isFolder && this.nameInput.value === entry.name && this.choose(entry.path)}
      >
        ${entry.name}${entry.isFolder ? '/' : ''}
      </button>
    `;
  }

  protected override render(): TemplateResult {
    const { title, action, writes } = fileDialogs[purpose];
    const { replacing, isNamingFolder, listing } = this;
    const newFolder = html`<button type="button" class="new-folder" @click=${() => this.nameFolder(true)}>
      New Folder
    </button>`;
    return html`
      <form @submit=${this.submit} @input=${this.withdrawQuestion}>
        <h2>${title}</h2>
        <p class="folder-path">${listing?.path}</p>
        <div class="entries">${listing?.entries.map((entry) => this.renderEntry(entry))}</div>
        <input class="name" aria-label="Name or path" placeholder="Name or path" ?hidden=${isNamingFolder} />
        ${isNamingFolder ? html`<input class="folder-name" aria-label="Folder name" placeholder="Folder name" />` : nothing}
        <p role="alert">${replacing ? `${replacing} already exists. Replace it?` : this.problem}</p>
        <footer>
          ${writes && listing && !isNamingFolder ? newFolder : nothing}
          ${replacing && html`<button type="button" @click=${() => this.choose(replacing, true)}>Replace</button>`}
          <button type="button" @click=${() => (isNamingFolder ? this.nameFolder(false) : finish(null))}>Cancel</button>
          <button class="primary">${isNamingFolder ? 'Create' : action}</button>
        </footer>
      </form>
    `;
  }
}
