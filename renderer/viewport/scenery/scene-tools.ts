import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Store } from '../../document/store';
import { runCommand } from '../../shell/commands';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { iconButton } from '../../ui/icons';
import { cornerMenu, cornerStyles } from '../corner-bar';
import './camera-menu';
import './scene-menu';

/** The menus for what the effect is shown with and from where, and the button that records it. */
@customElement('kunai-scene-tools')
export class SceneTools extends EditorView {
  static override styles = [
    baseStyles,
    cornerStyles,
    css`
      /* Its menus open over the inspector, and leave the picture in view. */
      kunai-popup {
        --popup-area: bottom span-right;
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { setup, scene } = this.editor.preview;
    const { backdrop, level, character, projection } = setup.values;
    const isFlat = projection === 'pixels';
    const zoom = `${Math.round(100 * (scene?.stage.pixelView.zoom ?? 1))}%`;
    return html`
      ${cornerMenu('Scene', 'Preview scene', html`<kunai-scene-menu></kunai-scene-menu>`, !!(backdrop || level || character))}
      ${cornerMenu(isFlat ? `Pixels ${zoom}` : 'Camera', 'Cameras', html`<kunai-camera-menu></kunai-camera-menu>`, isFlat)}
      ${iconButton('record', 'Record a clip', () => runCommand(this.editor, 'record'))}
    `;
  }
}
