import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../../inspector/controls/choice-menu';
import { onEdit } from '../../inspector/controls/control';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { icon, type IconName } from '../../ui/icons';
import { allParts } from './point-parts';
import type { Tool } from './tool-handles';

/** The tool switch, in the corner of the picture. */
@customElement('kunai-gizmo-tools')
export class GizmoTools extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --control-height: 24px;
        position: absolute;
        top: 8px;
        left: 8px;
        display: flex;
        gap: 3px;
        padding: 2px;
        border-radius: 5px;
        background: color-mix(in srgb, var(--panel) 88%, transparent);
      }
      button.quiet[aria-pressed='true'] {
        background: var(--accent-wash);
        color: var(--accent);
      }
      kunai-choice-menu {
        width: 108px;
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.gizmos];
  }

  protected override render(): TemplateResult {
    const { gizmos } = this.editor.preview;
    const button = (name: IconName, label: string, key: string, isOn: boolean, press: () => void): TemplateResult =>
      html`<button class="quiet" aria-label=${label} title="${label} (${key})" aria-pressed=${isOn} @click=${press}>
        ${icon(name)}
      </button>`;
    const tool = (name: Tool, label: string, key: string): TemplateResult =>
      button(name, label, key, gizmos.tool === name, () => gizmos.setTool(name));
    return html`${button('gizmos', 'Show gizmos', 'G', gizmos.shown, () => gizmos.toggle())}
    ${
      gizmos.shown
        ? [
            tool('move', 'Move tool', '1'),
            tool('rotate', 'Rotate tool', '2'),
            tool('scale', 'Scale tool', '3'),
            this.renderParts(),
          ]
        : nothing
    }`;
  }

  private renderParts(): TemplateResult | typeof nothing {
    const { gizmos } = this.editor.preview;
    const parts = allParts(this.editor);
    if (parts.length < 2) return nothing;
    return html`<kunai-choice-menu
      label="Gizmo target"
      title="What the tool moves, rotates or scales"
      .options=${parts.map(({ label }) => label)}
      .titleOf=${(label: string) => label}
      .value=${gizmos.activeAmong(parts)!.label}
      @edit=${onEdit((chosen: string) => gizmos.pick(parts.find(({ label }) => label === chosen)!))}
    ></kunai-choice-menu>`;
  }
}
