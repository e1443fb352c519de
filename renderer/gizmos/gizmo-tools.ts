import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../controls/choice-menu';
import { onEdit } from '../controls/control';
import type { Model } from '../document/model';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { partsOf } from './parts';
import type { Tool } from './tool-handles';

const glyphs = {
  gizmos: 'M6.5 9.5V2.5M6.5 9.5h7M6.5 9.5l-4 4M5 4l1.5-1.5L8 4M12 8l1.5 1.5L12 11',
  move: 'M8 1.5v13M1.5 8h13M6.2 3.3 8 1.5l1.8 1.8M6.2 12.7 8 14.5l1.8-1.8M3.3 6.2 1.5 8l1.8 1.8M12.7 6.2 14.5 8l-1.8 1.8',
  rotate: 'M13 2.5V6H9.5M12.8 6a5.2 5.2 0 1 0 .2 3.5M8 8h.01',
  scale: 'M2.5 8.5h5v5h-5zM9.5 2.5h4v4M13.5 2.5l-6 6',
};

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

  protected watched(): Model[] {
    return [this.editor.document, this.editor.preview.gizmos];
  }

  protected override render(): TemplateResult {
    const { gizmos } = this.editor.preview;
    const button = (
      name: keyof typeof glyphs,
      label: string,
      key: string,
      isOn: boolean,
      press: () => void,
    ): TemplateResult =>
      html`<button class="quiet" aria-label=${label} title="${label} (${key})" aria-pressed=${isOn} @click=${press}>
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${glyphs[name]} /></svg>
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
    const { gizmos, lens } = this.editor.preview;
    const parts = partsOf(this.editor.document, lens.effectToWorld);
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
