import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Store } from '../document/store';
import type { Settings } from './preview/settings';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import { cornerMenu, cornerStyles } from './corner-bar';
import './detail-menu';
import '../inspector/settings-rows';

/** The menus and buttons in the corner of the picture. */
@customElement('kunai-viewport-tools')
export class ViewportTools extends EditorView {
  static override styles = [baseStyles, cornerStyles];

  protected watched(): Store[] {
    return [this.editor.preview, this.editor.document];
  }

  protected override render(): TemplateResult {
    const { preview } = this.editor;
    const rows = (settings: Settings): TemplateResult =>
      html`<kunai-settings-rows .settings=${settings}></kunai-settings-rows>`;
    const distance = preview.played.detailDistance;
    const isAiming = preview.bursts.isAiming;
    return html`
      <button
        class="quiet"
        aria-label="Click to emit"
        title="Click in the scene to fire a burst there"
        aria-pressed=${isAiming}
        @click=${() => preview.bursts.toggleAiming()}
      >
        ${icon('aim')}
      </button>
      ${cornerMenu('Emit', 'Emit overrides', rows(preview.bursts.settings))}
      ${cornerMenu('Path', 'Preview path', rows(preview.path), preview.isFlying)}
      ${cornerMenu(
        distance === undefined ? 'Detail' : `At ${distance} m`,
        'Detail by distance',
        html`<kunai-detail-menu></kunai-detail-menu>`,
        distance !== undefined,
      )}
      ${cornerMenu('View', 'View options', rows(preview.view))}
      ${iconButton('frameSelection', 'Frame the selection', () => preview.camera.frameSelection())}
      ${iconButton('frame', 'Frame the effect', () => preview.camera.frameEffect())}
    `;
  }
}
