import type { TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { basename, dirname } from 'pathe';
import { messageOf } from '../document/messages';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { dropMenu, dropMenuStyles, type MenuItem } from '../ui/drop-menu';
import { EditorView } from '../ui/editor-view';

/** Open Recent, where there is no native menu. */
@customElement('kunai-recent-menu')
export class RecentMenu extends EditorView {
  static override styles = [baseStyles, dropMenuStyles];

  @state() private paths: string[] = [];
  @state() private folders: string[] = [];

  protected watched(): Store[] {
    return [];
  }

  protected override render(): TemplateResult {
    const { files, project, host, messages } = this.editor;
    const attempt = (work: Promise<unknown>): void =>
      void work.catch((error) => messages.showFailure(messageOf(error)));
    const refresh = (): void =>
      attempt(
        Promise.all([host.recentFiles(), host.recentFolders()]).then((lists) => ([this.paths, this.folders] = lists)),
      );
    const item = (path: string, mark: string, open: () => Promise<unknown>): MenuItem => ({
      name: basename(path) + mark,
      caption: dirname(path),
      choose: () => attempt(open()),
    });
    const items = [
      ...this.folders.map((path) => item(path, '/', () => project.open(host.reopenFolder(path)))),
      ...this.paths.map((path) => item(path, '', () => files.openRecent(path))),
    ];
    const last =
      items.length > 0
        ? { name: 'Clear Recent', choose: () => attempt(host.clearRecentFiles()) }
        : { name: 'No recent files' };
    return dropMenu('Recent', [...items, last], refresh);
  }
}
