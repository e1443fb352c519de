import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { basename, dirname } from 'pathe';
import type { MenuCommand } from '../../modules/protocol/host-api';
import { messageOf } from '../document/messages';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, type IconName } from '../ui/icons';
import { runCommand } from './commands';
import { presetSearch, presetSearchStyles } from './gallery/preset-cards';

const starts: [MenuCommand, IconName, label: string][] = [
  ['new', 'add', 'New effect'],
  ['openFolder', 'openFolder', 'Open a folder…'],
  ['open', 'file', 'Open an effect…'],
  ['import', 'import', 'Import an effect…'],
];

/** What the window shows while no effect is open: ways to begin, recent work, and the presets. */
@customElement('kunai-start-page')
export class StartPage extends EditorView {
  static override styles = [
    baseStyles,
    presetSearchStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) / clamp(190px, 22%, 290px) minmax(0, 1fr);
        gap: 1px;
      }
      nav {
        padding: 22px 12px;
        overflow-y: auto;
        background: var(--panel);
      }
      h1 {
        margin: 0;
        font-size: 18px;
        font-weight: 650;
        line-height: 26px;
      }
      nav h1 {
        margin: 0 10px 12px;
      }
      nav h2 {
        margin: 24px 10px 6px;
      }
      nav button.quiet {
        display: flex;
        justify-content: start;
        gap: 10px;
        width: 100%;
        height: auto;
        padding: 7px 10px;
        border-radius: 5px;
        color: var(--text);
        text-align: start;
      }
      nav .icon {
        width: 16px;
        height: 16px;
        color: var(--accent);
      }
      nav .recent.quiet {
        padding-block: 4px;
      }
      .recent .icon {
        color: var(--faint);
      }
      .recent span span {
        display: block;
      }
      nav p {
        margin: 0 10px;
        color: var(--faint);
      }
      section {
        display: flex;
        flex-direction: column;
        background: var(--panel);
      }
      header.row {
        --control-height: 26px;
        gap: 12px;
        padding: 22px 18px 0;
      }
      header h1 {
        flex: none;
      }
      header span {
        margin-top: 4px;
        color: var(--faint);
      }
    `,
  ];

  @state() private recent?: { folders: string[]; files: string[] };
  @query('input') private searchBox!: HTMLInputElement;
  private unsubscribe?: () => void;

  protected watched(): Store[] {
    return [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = this.editor.project.subscribe(() => void this.load());
    void this.load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  private async load(): Promise<void> {
    const { host, messages } = this.editor;
    try {
      this.recent = { folders: await host.recentFolders(), files: await host.recentFiles() };
    } catch (error) {
      messages.showFailure(messageOf(error));
    }
  }

  protected override render(): TemplateResult {
    const { editor, recent } = this;
    const { host, project, files } = editor;
    const isFirstRun = recent?.files.length === 0 && recent.folders.length === 0;
    return html`
      <nav>
        <h1>Start</h1>
        ${starts.map(
          ([command, picture, label]) =>
            html`<button class="quiet" @click=${() => runCommand(editor, command)}>${icon(picture)}${label}</button>`,
        )}
        ${this.renderRecent('Recent folders', 'folder', recent?.folders, (path) => project.open(host.reopenFolder(path)))}
        ${this.renderRecent('Recent effects', 'system', recent?.files, (path) => files.openRecent(path))}
        ${
          isFirstRun
            ? html`<h2>Recent</h2>
                <p>The folders and effects that you open are listed here.</p>`
            : nothing
        }
      </nav>
      <section>
        <header class="row">
          <h1>Presets</h1>
          <span class="grow ellipsis">Each opens as a new effect of your own.</span>
          ${presetSearch(this)}
        </header>
        <kunai-preset-cards .editor=${editor} @leave=${() => this.searchBox.focus()}></kunai-preset-cards>
      </section>
    `;
  }

  private renderRecent(
    title: string,
    picture: IconName,
    paths: string[] = [],
    open: (path: string) => unknown,
  ): unknown {
    if (paths.length === 0) return nothing;
    return html`<h2>${title}</h2>
      ${paths.map(
        (path) =>
          html`<button class="quiet recent" title=${path} @click=${() => open(path)}>
            ${icon(picture)}
            <span>
              <span class="ellipsis">${basename(path)}</span>
              <span class="ellipsis caption">${dirname(path)}</span>
            </span>
          </button>`,
      )}`;
  }
}
