import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import '../tools/compare/compare-panel';
import { Comparison, type Layout } from '../tools/compare/comparison';
import '../tools/compare/wipe-handle';
import { onEdit } from '../inspector/controls/control';
import type { Store } from '../document/store';
import './gizmos/gizmo-overlay';
import './gizmos/gizmo-tools';
import './gizmos/point-overlay';
import type { Side } from './preview/side';
import { baseStyles } from '../ui/base-styles';
import { drag, type DragEnd } from '../ui/drag';
import { EditorView } from '../ui/editor-view';
import './compile-note';
import { clickMesh } from './mesh-click';
import './overdraw-legend';
import './pace-note';
import './scenery/scene-tools';
import './side-readout';
import './viewport-tools';

const differenceGain = 16;

@customElement('kunai-viewport')
export class Viewport extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) / minmax(0, 1fr);
        gap: 1px;
      }
      .sides {
        position: relative;
        display: flex;
        gap: 1px;
      }
      .picture {
        position: relative;
        overflow: hidden;
        cursor: grab;
        touch-action: none;
      }
      .aiming .picture {
        cursor: crosshair;
      }
      .canvases,
      canvas {
        position: absolute;
        width: 100%;
        height: 100%;
        object-fit: cover;
      }
      .wipe canvas + canvas {
        clip-path: inset(0 0 0 var(--wipe));
      }
      .difference {
        filter: brightness(${differenceGain});
      }
      .difference canvas + canvas {
        mix-blend-mode: difference;
      }
      kunai-viewport-tools {
        position: absolute;
        right: 8px;
        bottom: 8px;
      }
      kunai-scene-tools {
        position: absolute;
        top: 8px;
        right: 8px;
      }
      .notes {
        position: absolute;
        inset: auto 264px 8px 8px;
        display: grid;
        justify-items: start;
        gap: 4px;
        pointer-events: none;
      }
      .note {
        padding: 4px 8px;
        border-radius: 5px;
        background: color-mix(in srgb, var(--panel) 88%, transparent);
        color: var(--label);
        font-size: 11px;
      }
      p {
        position: absolute;
        inset: 0;
        align-content: center;
        margin: 0;
        padding: 0 15%;
        overflow: auto;
        background: var(--well);
        color: var(--label);
        text-align: center;
        user-select: text;
      }
    `,
  ];

  private comparison!: Comparison;
  private readonly sizes = new ResizeObserver(([{ contentRect }]) =>
    this.editor.preview.camera.resize(contentRect.width, contentRect.height),
  );

  protected watched(): Store[] {
    return [this.editor.preview, (this.comparison ??= new Comparison(this.editor))];
  }

  protected override firstUpdated(): void {
    this.sizes.observe(this.renderRoot.querySelector('.picture')!);
  }

  protected override render(): TemplateResult {
    const { preview } = this.editor;
    const { sides, comparing } = preview;
    const layout = comparing ? this.comparison.layout : 'split';
    const pictures = layout === 'split' ? sides.map((side) => [side]) : [sides];
    const note = (text: string): TemplateResult => html`<div class="note">${text}</div>`;
    return html`
      <div class="sides ${preview.bursts.isAiming ? 'aiming' : ''}">
        ${pictures.map((shown) => this.renderPicture(shown, layout))}
        <div class="notes">
          <kunai-pace-note></kunai-pace-note>
          ${preview.bursts.isAiming ? note('Click to emit from the selected system.') : nothing}
          ${layout === 'difference' ? note(`Difference × ${differenceGain}. Black is the same on both.`) : nothing}
          ${preview.view.values.overdraw ? html`<kunai-overdraw-legend></kunai-overdraw-legend>` : nothing}
        </div>
        ${preview.problem ? html`<p role="alert">${preview.problem}</p>` : nothing}
        <kunai-gizmo-tools></kunai-gizmo-tools>
        <kunai-scene-tools></kunai-scene-tools>
        <kunai-viewport-tools></kunai-viewport-tools>
      </div>
      <div class="sides">
        ${sides.map((side) => html`<kunai-side-readout class="grow" .side=${side}></kunai-side-readout>`)}
      </div>
      ${comparing ? html`<kunai-compare-panel .comparison=${this.comparison}></kunai-compare-panel>` : nothing}
    `;
  }

  /** One side, or one over the other. Anything laid over the scene goes in here. */
  private renderPicture(sides: readonly Side[], layout: Layout): TemplateResult {
    const { comparison } = this;
    const turned = (event: WheelEvent): void => {
      event.preventDefault();
      this.editor.preview.camera.zoom(event.deltaY);
    };
    const backends = sides.flatMap(({ backend }) => backend?.toUpperCase() ?? []).join(' and ');
    const wait = sides.find(({ wait }) => wait)?.wait;
    const wipe = onEdit((share: number) => comparison.setWipe(share));
    return html`<section
      class="picture grow"
      aria-label=${backends ? `${backends} view` : 'View'}
      aria-busy=${this.editor.preview.busy}
      @pointerdown=${(press: PointerEvent) => this.pressed(press)}
      @contextmenu=${(event: Event) => event.preventDefault()}
      @wheel=${turned}
    >
      <div class="canvases ${layout}" style=${styleMap({ '--wipe': `${100 * comparison.wipe}%` })}>
        ${sides.map(({ canvas }) => canvas)}
      </div>
      <kunai-point-overlay></kunai-point-overlay>
      <kunai-gizmo-overlay></kunai-gizmo-overlay>
      ${wait ? html`<kunai-compile-note role="status" .wait=${wait}></kunai-compile-note>` : nothing}
      ${layout === 'wipe' ? html`<kunai-wipe-handle label="Wipe position" .value=${comparison.wipe} @edit=${wipe}></kunai-wipe-handle>` : nothing}
    </section>`;
  }

  private pressed(press: PointerEvent): void {
    const { preview } = this.editor;
    const { left, top } = (press.currentTarget as Element).getBoundingClientRect();
    const pans = press.button !== 0 || press.shiftKey;
    const end = (how: DragEnd): void => {
      if (how !== 'clicked' || pans) return;
      const [x, y] = [press.clientX - left, press.clientY - top];
      if (preview.bursts.isAiming) preview.bursts.fire(preview.lens.pointAt(x, y));
      else clickMesh(this.editor, x, y);
    };
    drag(press, (_, dx, dy) => preview.camera.drag(dx, dy, pans), { end, anyButton: true });
  }
}
