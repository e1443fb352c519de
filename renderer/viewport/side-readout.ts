import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Store } from '../document/store';
import type { Side } from './preview/side';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';

/** Under a view: its back end, its live count and its step time. */
@customElement('kunai-side-readout')
export class SideReadout extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        gap: 14px;
        height: 26px;
        padding: 0 10px;
        overflow: hidden;
        background: var(--panel);
        color: var(--faint);
        white-space: nowrap;
      }
      :host > :not(.ellipsis) {
        flex: none;
      }
      b {
        color: var(--text);
        font-weight: 500;
      }
      strong {
        font-size: 11px;
        letter-spacing: 0.05em;
      }
      .cpu {
        color: var(--cpu);
      }
      .gpu {
        color: var(--gpu);
      }
      .api {
        margin-left: auto;
        font-size: 11px;
      }
    `,
  ];

  @property({ attribute: false }) side!: Side;

  protected watched(): Store[] {
    return [this.editor.preview, this.editor.preview.frames];
  }

  private get runner(): string {
    const { hasWebGpu, isSoftwareWebGpu } = this.editor.preview.scene ?? {};
    const { backend } = this.side;
    if (backend === 'cpu') return 'WebAssembly SIMD';
    if (!hasWebGpu) return backend ? 'running on the CPU' : 'WebGL2';
    return isSoftwareWebGpu ? 'Software WebGPU' : 'WebGPU';
  }

  protected override render(): TemplateResult | typeof nothing {
    const { instance, backend, overdraw } = this.side;
    if (!instance) return nothing;
    // The name of the runner is the first thing that a narrow window cuts off.
    const isEmulated = backend === 'gpu' && this.editor.preview.scene?.isSoftwareWebGpu;
    const milliseconds = this.editor.preview.transport.isJumping ? undefined : this.side.stepMilliseconds;
    const step =
      milliseconds === undefined
        ? html`<span title="Steps are timed while playing, and on a GPU only if it offers timestamps."
            ><b>–</b> ms/step</span
          >`
        : html`<span><b>${milliseconds.toFixed(milliseconds < 1 ? 3 : 2)}</b> ms/step</span>`;
    return html`
      ${backend ? html`<strong class=${backend}>${backend.toUpperCase()}${isEmulated ? ' (software)' : ''}</strong>` : nothing}
      <span><b class="alive">${this.side.alive.toLocaleString('en-US')}</b> alive</span>
      ${overdraw ? html`<span class="overdraw">overdraw <b>${overdraw.mean.toFixed(2)}</b> mean, <b>${overdraw.peak}</b> peak</span>` : step}
      <span class="api ellipsis">${isEmulated ? nothing : this.runner}</span>
    `;
  }
}
