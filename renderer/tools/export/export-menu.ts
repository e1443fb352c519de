import { css, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { exportNames, type ExportTarget } from '../../../modules/format/file-kinds';
import { runCommand } from '../../shell/commands';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { dropMenu, dropMenuStyles } from '../../ui/drop-menu';
import { EditorView } from '../../ui/editor-view';

const captions: Record<ExportTarget, string> = {
  bundle: 'One file for a Babylon.js game',
  sheet: 'Frames for any engine',
  unity: 'Shuriken, with its materials',
};

@customElement('kunai-export-menu')
export class ExportMenu extends EditorView {
  static override styles = [
    baseStyles,
    dropMenuStyles,
    css`
      .name {
        width: 84px;
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.files.tabs, this.editor.project];
  }

  protected override render(): TemplateResult {
    const { files, project } = this.editor;
    const items = (Object.keys(captions) as ExportTarget[]).map((target) => ({
      name: `${exportNames[target]}…`,
      caption: captions[target],
      choose: files.tabs.all.length > 0 ? () => runCommand(this.editor, `export:${target}`) : undefined,
    }));
    const clip = {
      name: 'Clip…',
      caption: 'A GIF or a video, for review',
      choose: files.tabs.all.length > 0 ? () => runCommand(this.editor, 'record') : undefined,
    };
    const folder = {
      name: 'Folder…',
      caption: 'Every effect of the open folder',
      choose: project.folder === undefined ? undefined : () => runCommand(this.editor, 'exportFolder'),
    };
    return dropMenu('Export', [...items, clip, folder]);
  }
}
