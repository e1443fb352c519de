import { html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { basename, dirname } from 'pathe';
import { messageOf } from '../document/messages';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { menuStyles } from '../ui/menu-styles';

/** Open Recent, where there is no native menu. */
@customElement('kunai-recent-menu')
export class RecentMenu extends EditorView {
  static override styles = [baseStyles, menuStyles];

  @state() private paths: string[] = [];
  @query('[popover]') private list!: HTMLElement;

  protected watched(): Store[] {
    return [];
  }

  protected override render(): TemplateResult {
    const { files, host, messages } = this.editor;
    const attempt = (work: Promise<unknown>): void =>
      void work.catch((error) => messages.showFailure(messageOf(error)));
    const choose = (action: () => Promise<unknown>) => (): void => {
      this.list.hidePopover();
      attempt(action());
    };
    const refresh = (): void => attempt(host.recentFiles().then((paths) => (this.paths = paths)));
    const isEmpty = this.paths.length === 0;
    return html`
      <button class="quiet" popovertarget="list" @click=${refresh}>Recent</button>
      <div id="list" popover role="group" aria-label="Recent files">
        ${this.paths.map(
          (path) =>
            html`<button class="quiet" title=${path} @click=${choose(() => files.openRecent(path))}>
              <span class="name ellipsis">${basename(path)}</span><span class="caption ellipsis">${dirname(path)}</span>
            </button>`,
        )}
        ${isEmpty ? html`<button class="quiet" disabled>No recent files</button>` : nothing}
        ${isEmpty ? nothing : html`<button class="quiet" @click=${choose(() => host.clearRecentFiles())}>Clear Recent</button>`}
      </div>
    `;
  }
}
