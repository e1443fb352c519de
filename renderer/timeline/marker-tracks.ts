import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { signalFields } from '../../modules/format/signal-fields';
import { withCueAt, withoutEntry } from '../document/signal-edits';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';
import './marker-editors';
import './marker-lane';
import type { MarkerActions, MarkerLane } from './marker-lane';
import { cueMarkers, signalMarkers } from './markers';

/** The rows of signals and cues, above those of the systems. Each is there only while it has any. */
@customElement('kunai-marker-tracks')
export class MarkerTracks extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: block;
        width: 100cqw;
        background: linear-gradient(90deg, var(--panel) calc(var(--names) - 8px), var(--well) 0);
      }
      .track {
        display: grid;
        grid-template-columns: var(--names) minmax(0, 1fr);
        height: 20px;
        padding-right: var(--margin);
      }
      .track:last-child {
        box-shadow: inset 0 -1px var(--seam);
      }
      .signals {
        --tint: var(--signal);
      }
      .cues {
        --tint: var(--cue);
      }
      .name.row {
        gap: 5px;
        padding: 0 8px 0 10px;
        color: var(--label);
      }
      .name > .icon {
        color: var(--tint);
      }
    `,
  ];

  /** Of the ruler, in seconds. */
  @property({ type: Number }) length = 1;
  @query('.cues kunai-marker-lane') private cueLane!: MarkerLane | null;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.cues];
  }

  /** And opens its editor. */
  async addCue(seconds: number): Promise<void> {
    const { document, messages } = this.editor;
    const index = document.effect.cues.length;
    messages.attempt('Cues', () => document.commit({ effect: withCueAt(document.effect, seconds) }));
    await this.updateComplete;
    if (document.effect.cues.length > index) await this.cueLane?.open(index);
  }

  protected override render(): TemplateResult {
    const { signals, cues } = this.editor.document.effect;
    return html`${signals.length > 0 ? this.renderSignals() : nothing}${cues.length > 0 ? this.renderCues() : nothing}`;
  }

  private actionsOn(list: keyof typeof signalFields): Pick<MarkerActions, 'move' | 'remove'> {
    const { document, messages } = this.editor;
    return {
      move: (index, time) =>
        messages.attempt('Time', () => document.setField([list, index, 'time'], signalFields[list].item.time, time)),
      remove: (index) => document.commit({ effect: withoutEntry(document.effect, list, index) }),
    };
  }

  private renderSignals(): TemplateResult {
    const editor = (index: number): TemplateResult => html`<kunai-signal-editor .index=${index}></kunai-signal-editor>`;
    return html`<div class="track signals">
      <span class="name row" title=${signalFields.signals.help}>${icon('signal')}Signals</span>
      <kunai-marker-lane
        noun="Signal"
        .markers=${signalMarkers(this.editor.document.effect)}
        .length=${this.length}
        .actions=${{ ...this.actionsOn('signals'), editor }}
      ></kunai-marker-lane>
    </div>`;
  }

  private renderCues(): TemplateResult {
    const { document, preview } = this.editor;
    const { isOn } = preview.cues;
    const editor = (index: number): TemplateResult => html`<kunai-cue-editor .index=${index}></kunai-cue-editor>`;
    return html`<div class="track cues">
      <span class="name row" title=${signalFields.cues.help}>
        ${icon('cue')}<span class="grow">Cues</span>
        <button
          class="quiet"
          aria-label="Preview sound and shake"
          title="Preview the sound and shake of each cue"
          aria-pressed=${isOn}
          @click=${() => preview.cues.toggle()}
        >
          ${icon(isOn ? 'sound' : 'mute')}
        </button>
      </span>
      <kunai-marker-lane
        noun="Cue"
        .markers=${cueMarkers(document.expanded, this.length).slice(0, document.effect.cues.length)}
        .length=${this.length}
        .actions=${{ ...this.actionsOn('cues'), editor, add: (seconds: number) => this.addCue(seconds) }}
      ></kunai-marker-lane>
    </div>`;
  }
}
