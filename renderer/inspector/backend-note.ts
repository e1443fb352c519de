import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { System } from '../../modules/format/effect';
import { valueAt } from '../document/paths';
import type { Store } from '../document/store';
import { rolesOf } from '../document/system-roles';
import { EditorView } from '../ui/editor-view';
import { selectedIndex } from '../viewport/preview/selected-index';

/** Under Back End: where the selected system runs and why, and how it loops, if its own fields do not say. */
@customElement('kunai-backend-note')
export class BackendNote extends EditorView {
  static override styles = css`
    p {
      /* Two lines in any case, so that a drag in the rows below does not move them. */
      min-height: 28px;
      margin: 4px var(--mode-gutter) -3px var(--label-width);
      color: var(--faint);
      font-size: 11px;
      line-height: 14px;
    }
    b {
      font-size: 9px;
      letter-spacing: 0.05em;
      margin-right: 2px;
    }
    .cpu {
      color: var(--cpu);
    }
    .gpu {
      color: var(--gpu);
    }
  `;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { document, preview } = this.editor;
    const { backend, why } = rolesOf(document.expanded, preview.hasRealGpu)[selectedIndex(document) ?? -1] ?? {};
    const { selected, effect, expanded } = document;
    const isSwitched =
      effect.playback && selected && valueAt<System>(expanded, selected.path).main.loop !== selected.system.main.loop;
    return html`${why ? html`<p><b class=${backend}>${backend.toUpperCase()}</b> ${why}</p>` : nothing}
    ${isSwitched ? html`<p>The effect's Loop switch has it ${effect.playback === 'once' ? 'play once' : 'repeat'}, whatever Looping says.</p>` : nothing}`;
  }
}
