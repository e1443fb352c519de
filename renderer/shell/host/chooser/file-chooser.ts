import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import type {
  ChooseReply,
  ChooseRequest,
  ChooserPurpose,
  ChosenFile,
  FolderEntry,
  FolderListing,
} from '../../../../modules/protocol/chooser-api';
import { dialogStyles } from '../dialog-styles';
import { post } from '../post';

const wording: Record<ChooserPurpose, { title: string; action: string }> = {
  open: { title: 'Open Effect', action: 'Open' },
  save: { title: 'Save Effect', action: 'Save' },
  image: { title: 'Choose Image', action: 'Choose' },
  model: { title: 'Choose Model', action: 'Choose' },
  prefab: { title: 'Import Unity Prefab', action: 'Import' },
  bundle: { title: 'Export Bundle', action: 'Export' },
  sheet: { title: 'Export Sprite Sheet', action: 'Export' },
  unity: { title: 'Export Unity Prefab', action: 'Export' },
};

const parameters = new URLSearchParams(location.search);
const purpose = parameters.get('purpose') as ChooserPurpose;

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
  @query('input') private nameInput!: HTMLInputElement;

  protected override firstUpdated(): void {
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && finish(null));
    this.nameInput.value = parameters.get('name') ?? '';
    this.nameInput.focus();
    void this.choose('.');
  }

  private async choose(name: string, replace = false): Promise<ChooseReply | undefined> {
    this.withdrawQuestion();
    try {
      const request: ChooseRequest = { purpose, folder: this.listing?.path, name, replace };
      const reply = await post<ChooseReply>('choose', request);
      if ('chosen' in reply) finish(reply.chosen);
      else if ('listing' in reply) this.listing = reply.listing;
      else this.replacing = reply.wouldReplace;
      return reply;
    } catch (error) {
      this.problem = (error as Error).message;
      return undefined;
    }
  }

  private withdrawQuestion(): void {
    this.problem = '';
    this.replacing = undefined;
  }

  private async submit(event: Event): Promise<void> {
    event.preventDefault();
    const reply = await this.choose(this.nameInput.value);
    if (reply && 'listing' in reply) this.nameInput.value = '';
  }

  private select({ name, path, isFolder }: FolderEntry): void {
    if (isFolder) return void this.choose(path);
    this.withdrawQuestion();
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
    const { title, action } = wording[purpose];
    const { replacing } = this;
    return html`
      <form @submit=${this.submit}>
        <h2>${title}</h2>
        <p class="folder-path">${this.listing?.path}</p>
        <div class="entries">${this.listing?.entries.map((entry) => this.renderEntry(entry))}</div>
        <input aria-label="Name or path" placeholder="Name or path" @input=${this.withdrawQuestion} />
        <p role="alert">${replacing ? `${replacing} already exists. Replace it?` : this.problem}</p>
        <footer>
          ${replacing && html`<button type="button" @click=${() => this.choose(replacing, true)}>Replace</button>`}
          <button type="button" @click=${() => finish(null)}>Cancel</button>
          <button class="primary">${action}</button>
        </footer>
      </form>
    `;
  }
}
