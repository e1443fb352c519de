import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Model } from '../document/model';
import { orbit, pan, zoom } from '../preview/orbit';
import type { Side } from '../preview/side';
import { baseStyles } from '../ui/base-styles';
import { drag } from '../ui/drag';
import { EditorView } from '../ui/editor-view';
import { iconButton } from '../ui/icons';
import '../ui/popup';
import './overdraw-legend';
import './side-readout';
import './settings-rows';

@customElement('kunai-viewport')
export class Viewport extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        position: relative;
        display: flex;
        gap: 1px;
      }
      section {
        display: grid;
        grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
        gap: 1px;
      }
      .picture {
        position: relative;
        cursor: grab;
        touch-action: none;
      }
      canvas {
        position: absolute;
        width: 100%;
        height: 100%;
        object-fit: cover;
      }
      .tools {
        --control-height: 24px;
        position: absolute;
        right: 8px;
        bottom: 35px;
        display: flex;
        gap: 4px;
        padding: 2px;
        border-radius: 5px;
        background: color-mix(in srgb, var(--panel) 88%, transparent);
      }
      .tools span {
        align-content: center;
        padding: 0 10px;
      }
      kunai-overdraw-legend {
        position: absolute;
        bottom: 35px;
        left: 8px;
      }
      p {
        position: absolute;
        inset: 0;
        align-content: center;
        margin: 0;
        padding: 15%;
        background: var(--well);
        color: var(--label);
        text-align: center;
        user-select: text;
      }
    `,
  ];

  private readonly sizes = new ResizeObserver(([{ contentRect }]) =>
    this.editor.preview.resize(contentRect.width, contentRect.height),
  );

  protected watched(): Model[] {
    return [this.editor.preview];
  }

  protected override firstUpdated(): void {
    this.sizes.observe(this.renderRoot.querySelector('.picture')!);
  }

  protected override render(): TemplateResult {
    const { preview } = this.editor;
    return html`
      ${preview.sides.map((side) => this.renderSide(side))}
      ${preview.view.values.overdraw ? html`<kunai-overdraw-legend></kunai-overdraw-legend>` : nothing}
      <div class="tools">
        <kunai-popup
          label="View options"
          .content=${() => html`<kunai-settings-rows .settings=${preview.view}></kunai-settings-rows>`}
          ><span>View</span></kunai-popup
        >
        ${iconButton('frame', 'Frame the effect', () => preview.frameEffect())}
      </div>
      ${preview.problem ? html`<p role="alert">${preview.problem}</p>` : nothing}
    `;
  }

  private renderSide(side: Side): TemplateResult {
    const turned = (event: WheelEvent): void => {
      event.preventDefault();
      this.editor.preview.moveCamera((camera) => zoom(camera, event.deltaY));
    };
    return html`<section class="grow" aria-label=${side.backend ? `${side.backend.toUpperCase()} view` : 'View'}>
      <div
        class="picture"
        aria-busy=${this.editor.preview.busy}
        @pointerdown=${(press: PointerEvent) => this.pressed(press)}
        @contextmenu=${(event: Event) => event.preventDefault()}
        @wheel=${turned}
      >
        ${side.canvas}
      </div>
      <kunai-side-readout .side=${side}></kunai-side-readout>
    </section>`;
  }

  private pressed(press: PointerEvent): void {
    const height = (press.currentTarget as Element).clientHeight;
    const pans = press.button !== 0 || press.shiftKey;
    drag(press, (_, dx, dy) =>
      this.editor.preview.moveCamera((camera) =>
        pans ? pan(camera, dx / height, dy / height) : orbit(camera, dx, dy),
      ),
    );
  }
}
