import { html, nothing, svg, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Store } from '../../document/store';
import { drag } from '../../ui/drag';
import { EditorView } from '../../ui/editor-view';
import type { Handle } from './handle';
import { knobHandles, spacedOut } from './knob-handles';
import { transformed } from './vectors';
import { overlayStyles } from './overlay-styles';
import { type Part, within } from './parts';
import { allParts } from './point-parts';
import { pathOf, pixelOf, pixelsApart, type Ray, rayAt } from './projection';
import { centreOf, toolHandles } from './tool-handles';

/** Pixels from the tool's centre within which another part's marker would be in the way. */
const crowded = 14;

/** From the bottom up, so that the small ones can be reached. */
const layers: Handle['look'][] = ['square', 'ring', 'arrow', 'lever', 'dot', 'block'];

/** Outlines and handles over one view. Only the handles take the pointer; all else goes through to the camera. */
@customElement('kunai-gizmo-overlay')
export class GizmoOverlay extends EditorView {
  static override styles = overlayStyles;

  /** The label of the handle being dragged. */
  @state() private held: string | undefined;

  protected watched(): Store[] {
    const { document, preview } = this.editor;
    return [document, preview, preview.lens, preview.gizmos, preview.standIn];
  }

  protected override render(): TemplateResult | typeof nothing {
    const { preview } = this.editor;
    const { gizmos, lens, scene } = preview;
    const parts = gizmos.shown && scene ? allParts(this.editor) : [];
    const active = gizmos.activeAmong(parts);
    if (!active) return nothing;
    // The shape is sized far more often than it is moved, so its knobs come with the system's tool.
    const sized = (active.kind === 'transform' && parts.find(({ kind }) => kind === 'shape')) || active;
    const handles = [
      ...toolHandles(active.moveTo ? 'move' : gizmos.tool, active, lens).map((handle) => ({ handle, part: active })),
      ...spacedOut(knobHandles(sized, lens), lens, this.held).map((handle) => ({ handle, part: sized })),
    ].sort((a, b) => layers.indexOf(a.handle.look) - layers.indexOf(b.handle.look));
    return html`<svg class=${classMap({ aiming: preview.bursts.isAiming, holding: this.held !== undefined })}>
      ${parts.map((part) => this.renderOutline(part, part === sized))}
      ${parts.map((part) => this.renderMarker(part, active))}
      ${repeat(
        handles,
        ({ handle }) => handle.label,
        ({ handle, part }) => this.renderHandle(handle, part),
      )}
    </svg>`;
  }

  private renderOutline({ kind, parent, values, outline }: Part, isSized: boolean): TemplateResult {
    const { toWorld } = within(parent, values);
    const [lines, faint] = [outline.lines, outline.faint ?? []].map((own) =>
      pathOf(this.editor.preview.lens, transformed(own, toWorld)),
    );
    return svg`<g class="outline ${kind} ${isSized ? 'sized' : ''}"><path d=${lines} /><path class="faint" d=${faint} /></g>`;
  }

  /** A diamond at the centre of a part, which brings the tool to it. A drag slides the part, level if the view allows. */
  private renderMarker(part: Part, active: Part): TemplateResult | typeof nothing {
    const [at, tool] = [part, active].map((each) => pixelOf(this.editor.preview.lens, centreOf(each)));
    if (!at || (tool && pixelsApart(at, tool) < crowded)) return nothing;
    const pick = (press: PointerEvent): void => {
      if (!isPlainPress(press)) return;
      press.stopPropagation();
      const { gizmos, lens } = this.editor.preview;
      gizmos.pick(part);
      const squares = toolHandles('move', part, lens).filter(({ look }) => look === 'square');
      const square = squares.find(({ axis }) => axis === 1) ?? squares.at(0);
      if (square) this.pressed(press, square, part);
    };
    const label = `Pick ${part.label}`;
    return svg`<g class="handle ${part.kind}" aria-label=${label} transform="translate(${at.join()})" @pointerdown=${pick}>
      <title>${label}</title><path class="reach" d=${tips.marker} /><path class="tip" d=${tips.marker} />
    </g>`;
  }

  private renderHandle(handle: Handle, part: Part): TemplateResult | typeof nothing {
    const { lens } = this.editor.preview;
    const { label, look, axis, points, name } = handle;
    const [from, to] = [points[0], points.at(-1)!].map((point) => pixelOf(lens, point));
    if (!from || !to) return nothing;
    const line = pathOf(lens, [points]);
    const heading = look === 'arrow' ? (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI : 0;
    const isHeld = label === this.held;
    const colour = axis === undefined ? part.kind : `axis-${axis}`;
    return svg`<g
        class="handle ${look} ${colour} ${isHeld ? 'held' : ''}"
        aria-label=${label}
        @pointerdown=${(press: PointerEvent) => this.pressed(press, handle, part)}
      >
        <title>${label}</title>
        ${look === 'square' ? nothing : svg`<path class="reach" d=${line} /><path class="shade" d=${line} />`}
        <path d=${line} />
        ${
          look === 'square' || look === 'ring'
            ? nothing
            : svg`<g transform="translate(${to.join()}) rotate(${heading})">
                <path class="reach" d=${tips[look]} /><path class="tip" d=${tips[look]} />
              </g>`
        }
      </g>
      ${isHeld ? svg`<text x=${to[0] + 14} y=${to[1] - 12}>${[part.values[name]].flat().join(', ')}</text>` : nothing}`;
  }

  private pressed(press: PointerEvent, handle: Handle, { path, fields, moveTo }: Part): void {
    if (!isPlainPress(press)) return;
    press.stopPropagation();
    const { document, messages, preview } = this.editor;
    const rayOf = ({ clientX, clientY }: PointerEvent): Ray => {
      const { left, top } = this.getBoundingClientRect();
      return rayAt(preview.lens, [clientX - left, clientY - top]);
    };
    const valueAt = handle.grab(rayOf(press));
    const follow = (event: PointerEvent): void => {
      const value = valueAt(rayOf(event), event.ctrlKey || event.metaKey);
      if (value === undefined) return;
      if (moveTo) return moveTo(value as Part['values']['position']);
      messages.attempt(handle.label, () => document.setField([...path, handle.name], fields[handle.name], value));
    };
    this.held = handle.label;
    // A handle is left out while it points at the camera, and a diamond once it has the tool.
    drag(press, follow, { holder: this.renderRoot.querySelector('svg')!, end: () => (this.held = undefined) });
  }
}

/** Any other press pans the camera, even from a handle. */
function isPlainPress({ button, shiftKey }: PointerEvent): boolean {
  return button === 0 && !shiftKey;
}

const tips = {
  arrow: 'M-3-5 11 0-3 5z',
  lever: 'M-4.5-4.5h9v9h-9z',
  block: 'M-6-6h12v12h-12z',
  dot: 'M-4 0a4 4 0 0 0 8 0 4 4 0 0 0-8 0',
  marker: 'M0-6 6 0 0 6-6 0z',
};
