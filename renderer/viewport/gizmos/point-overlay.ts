import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Parameter } from '../../../modules/fields/parameters';
import type { Store } from '../../document/store';
import { shownValue } from '../../parameters/change-value';
import { pointsIn, ridesOnBone } from '../../parameters/points';
import { EditorView } from '../../ui/editor-view';
import { overlayStyles } from './overlay-styles';
import { pathOf, pixelOf } from './projection';

/** Names the points and paths, joins up each path, and rings a point where a motion, a change or a bone has taken it. */
@customElement('kunai-point-overlay')
export class PointOverlay extends EditorView {
  static override styles = [
    overlayStyles,
    css`
      path {
        stroke-dasharray: 4 4;
        opacity: 0.7;
      }
      circle {
        stroke: currentColor;
        stroke-width: 2;
      }
      text {
        fill: currentColor;
        text-anchor: end;
      }
    `,
  ];

  protected watched(): Store[] {
    const { document, preview } = this.editor;
    return [document, preview.frames, preview.lens, preview.gizmos, preview.standIn];
  }

  protected override render(): TemplateResult | typeof nothing {
    const { document, preview } = this.editor;
    const placed = document.effect.parameters.filter(({ type }) => type === 'point' || type === 'path');
    if (!preview.gizmos.shown || placed.length === 0) return nothing;
    return html`<svg class="point">${placed.map((parameter) => this.renderParameter(parameter))}</svg>`;
  }

  private renderParameter(parameter: Parameter): TemplateResult {
    const { document, preview } = this.editor;
    const { lens, standIn } = preview;
    const isRiding = ridesOnBone(document.effect, parameter);
    const played = isRiding || standIn.drives(parameter) ? this.playedPoints(parameter) : [];
    const own = pointsIn(parameter, shownValue(this.editor, parameter)).map((point) =>
      Vector3.TransformCoordinates(new Vector3(...point), lens.effectToWorld),
    );
    const rings = played.map((point) => pixelOf(lens, point));
    const name = isRiding ? rings.at(0) : pixelOf(lens, own.at(-1)!);
    return svg`<path d=${pathOf(lens, [own])} />
      ${rings.map((at) => at && svg`<circle cx=${at[0]} cy=${at[1]} r="8" />`)}
      ${name && svg`<text x=${name[0] - 11} y=${name[1] + 16}>${parameter.name}</text>`}`;
  }

  /** In the world. The preview may not have taken the latest edit. */
  private playedPoints(parameter: Parameter): Vector3[] {
    const { instance } = this.editor.preview.sides[0];
    if (!instance?.parameters.some(({ name, type }) => name === parameter.name && type === parameter.type)) return [];
    return pointsIn(parameter, instance.get(parameter.name)).map((point) => new Vector3(...point));
  }
}
