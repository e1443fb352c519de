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
    return [];
  }

  protected override render(): TemplateResult {
    const items = (Object.keys(captions) as ExportTarget[]).map((target) => ({
      name: `${exportNames[target]}…`,
      caption: captions[target],
      choose: () => runCommand(this.editor, `export:${target}`),
    }));
    return dropMenu('Export', items);
  }
}
