import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Store } from '../document/store';
import { behindText } from './preview/behind';
import { EditorView } from '../ui/editor-view';

/** Says when the preview plays more slowly than it was asked to, and why. */
@customElement('kunai-pace-note')
export class PaceNote extends EditorView {
  static override styles = css`
    :host {
      display: contents;
    }
    div {
      padding: 4px 8px;
      border-radius: 5px;
      background: color-mix(in srgb, var(--panel) 88%, transparent);
      color: var(--warning);
      font-size: 11px;
    }
  `;

  protected watched(): Store[] {
    return [this.editor.preview.frames];
  }

  protected override render(): TemplateResult | typeof nothing {
    const { preview, document } = this.editor;
    const [cpu, gpu] = preview.sides.map(({ stepMilliseconds }) => stepMilliseconds);
    const second = preview.scene?.isSoftwareWebGpu ? 'software adapter' : 'GPU side';
    const steps = preview.comparing ? { 'CPU side': cpu, [second]: gpu } : {};
    const text = behindText(preview.transport.pace, steps, (1000 * document.effect.step) / preview.transport.speed);
    return text ? html`<div>${text}</div>` : nothing;
  }
}
