import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import { foldsOf } from '../document/folds';
import { onEdit } from '../inspector/controls/control';
import type { Store } from '../document/store';
import './scrub-bar';
import type { LoopRange } from '../viewport/preview/timing';
import { baseStyles } from '../ui/base-styles';
import { drags } from '../ui/drag';
import { EditorView } from '../ui/editor-view';
import { keepFocus } from '../ui/focus';
import { icon, iconButton } from '../ui/icons';
import './change-tracks';
import { lanesOf } from './lanes';
import './loop-strip';
import './marker-tracks';
import type { MarkerTracks } from './marker-tracks';
import { across } from './time-input';
import type { TrackEdit } from './track';
import './track-lane';

/** The ruler with its playhead and loop range, and under it a bar for each system. */
@customElement('kunai-timeline')
export class Timeline extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --names: 124px;
        --margin: 14px;
        display: block;
        background: var(--panel);
      }
      header,
      .track {
        display: grid;
        grid-template-columns: var(--names) minmax(0, 1fr);
        padding-right: var(--margin);
      }
      header {
        padding-bottom: 4px;
      }
      button.quiet.fold,
      .track button.quiet {
        justify-content: start;
        margin-right: 8px;
        padding-left: 10px;
      }
      .title {
        --control-height: 22px;
        display: flex;
        align-self: end;
        margin-right: 7px;
      }
      button.quiet.fold {
        flex: 1;
        margin-right: 0;
      }
      .fold[aria-expanded='true'] .icon {
        rotate: 90deg;
      }
      .body {
        position: relative;
        /* So that a track is as wide as the ruler, whether or not there is a scroll bar. */
        container-type: inline-size;
        overflow: hidden;
        background: linear-gradient(90deg, var(--panel) calc(var(--names) - 8px), var(--well) 0);
      }
      /* Of a fixed height, so that adding a system leaves the picture's size alone. */
      .tracks {
        height: clamp(60px, 100vh - 620px, 140px);
        overflow: hidden auto;
      }
      .track {
        width: 100cqw;
        height: 20px;
      }
      .track.selected {
        background: color-mix(in srgb, var(--accent) 7%, transparent);
      }
      .track.selected button {
        color: var(--text);
      }
      .track.selected .icon {
        color: var(--accent);
      }
      .track.dimmed > * {
        opacity: 0.4;
      }
      .marks {
        position: absolute;
        inset: 0 var(--margin) 0 var(--names);
        pointer-events: none;
      }
      .marks div {
        position: absolute;
        height: 100%;
      }
      .signal {
        border-left: 1px dashed color-mix(in srgb, var(--signal) 45%, transparent);
      }
      .playhead {
        margin-left: -1px;
        border-left: 1px solid var(--accent);
      }
      .range {
        border-inline: 1px solid var(--accent-wash);
        background: color-mix(in srgb, var(--accent) 6%, transparent);
      }
    `,
  ];

  @state() private folded = false;
  /** The ruler keeps its scale through a drag, or what is held would slide from under the pointer. */
  @state() private heldLength: number | undefined;
  private listening?: AbortController;
  private shownSelection = '';

  protected watched(): Store[] {
    const { document, preview } = this.editor;
    return [document, preview, preview.frames, preview.visibility, foldsOf(document)];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.listening = new AbortController());
    drags.addEventListener('start', () => (this.heldLength = this.editor.preview.transport.rulerSeconds), { signal });
    drags.addEventListener('end', () => (this.heldLength = undefined), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  /** At the playhead. */
  private async addCue(): Promise<void> {
    const { transport } = this.editor.preview;
    transport.pause();
    this.folded = false;
    await this.updateComplete;
    await this.renderRoot.querySelector<MarkerTracks>('kunai-marker-tracks')!.addCue(transport.time);
  }

  private get selection(): string {
    return String(this.editor.document.selected?.path);
  }

  protected override updated(): void {
    const { selection } = this;
    if (selection === this.shownSelection) return;
    this.shownSelection = selection;
    this.renderRoot.querySelector('.selected')?.scrollIntoView({ block: 'nearest' });
  }

  protected override render(): TemplateResult {
    const { document, preview } = this.editor;
    const length = this.heldLength ?? preview.transport.rulerSeconds;
    const { step } = document.effect;
    return html`<header>
        <div class="title">
          <button class="quiet fold" aria-expanded=${!this.folded} @click=${() => (this.folded = !this.folded)}>
            ${icon('chevron')}Timeline
          </button>
          ${iconButton('addCue', 'Add a cue at the playhead', () => void this.addCue())}
        </div>
        <div>
          <kunai-loop-strip
            .value=${preview.transport.loopRange}
            .length=${length}
            .step=${step}
            @edit=${onEdit((range: LoopRange | null) => (preview.transport.loopRange = range ?? undefined))}
          ></kunai-loop-strip>
          <kunai-scrub-bar
            label="Playhead"
            .value=${preview.transport.time}
            .length=${length}
            .step=${step}
            @edit=${onEdit((time: number) => preview.transport.seek(time))}
          ></kunai-scrub-bar>
        </div>
      </header>
      ${this.folded ? nothing : this.renderBody(length)}`;
  }

  private renderBody(length: number): TemplateResult {
    const { document, preview } = this.editor;
    const { visibility } = preview;
    const { loopRange: range, time } = preview.transport;
    const inputs = [
      document.effect,
      document.expanded,
      foldsOf(document).version,
      this.selection,
      length,
      [...visibility.hidden].join(),
    ];
    const place = range && { left: across(range.start, length), width: across(range.end - range.start, length) };
    return html`<div class="body">
      <kunai-marker-tracks .length=${length}></kunai-marker-tracks>
      <kunai-change-tracks .length=${length}></kunai-change-tracks>
      <div class="tracks" role="group" aria-label="Tracks">${guard(inputs, () => this.renderTracks(length))}</div>
      <div class="marks">
        ${place ? html`<div class="range" style=${styleMap(place)}></div>` : nothing}
        ${document.expanded.signals.map((signal) => html`<div class="signal" style=${styleMap({ left: across(signal.time, length) })}></div>`)}
        <div class="playhead" style=${styleMap({ left: across(time, length) })}></div>
      </div>
    </div>`;
  }

  private renderTracks(length: number): TemplateResult[] {
    const { document, messages, preview } = this.editor;
    const folds = foldsOf(document);
    const lanes = lanesOf(document.effect, document.expanded, length).filter(({ path }) => !folds.isHidden(path));
    const { selection } = this;
    const { hidden } = preview.visibility;
    return lanes.map(({ system, path, ancestors, index, cause, signals }) => {
      const isSelected = String(path) === selection;
      const isDimmed = hidden.has(index) || [...ancestors, system].some(({ active }) => !active);
      const select = (): void => document.select(path);
      const edit = (change: TrackEdit): void =>
        messages.attempt(system.name, () => document.setField([...path, ...change.path], change.field, change.value));
      return html`<div class="track ${isSelected ? 'selected' : ''} ${isDimmed ? 'dimmed' : ''}">
        <button
          class="quiet"
          style=${styleMap({ paddingLeft: `${10 + 8 * Math.min(ancestors.length, 4)}px` })}
          aria-label="Select ${system.name}"
          title=${system.name}
          @mousedown=${keepFocus}
          @click=${select}
        >
          ${icon(cause.text ? 'subEmitter' : system.nested ? 'nested' : system.group ? 'group' : 'system')}<span
            class="ellipsis"
            >${system.name}</span
          >
        </button>
        <kunai-track-lane
          .system=${system}
          .length=${length}
          .selected=${isSelected}
          .cause=${cause.text}
          .hasClock=${cause.hasClock}
          .signals=${signals}
          .waits=${signals?.runs.length === 0}
          @pick=${select}
          @edit=${onEdit(edit)}
        ></kunai-track-lane>
      </div>`;
    });
  }
}
