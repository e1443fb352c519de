import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { onEdit } from '../controls/control';
import '../controls/number-box';
import type { Model } from '../document/model';
import { longestPreview } from '../preview/timing';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import './scrub-bar';

const timeRules = { min: 0, max: longestPreview };

@customElement('kunai-transport-bar')
export class TransportBar extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --control-height: 26px;
        display: flex;
        align-items: center;
        gap: 8px;
        padding: 0 10px;
        overflow: hidden;
        background: var(--panel);
      }
      .row {
        flex: none;
        gap: 2px;
      }
      button.play {
        width: 34px;
        margin-right: 2px;
        background: var(--accent);
        color: var(--seam);
      }
      button.play:hover {
        filter: brightness(1.12);
      }
      kunai-number-box {
        flex: none;
        width: 64px;
      }
      .burst .icon {
        color: var(--accent);
      }
    `,
  ];

  protected watched(): Model[] {
    return [this.editor.document, this.editor.preview, this.editor.preview.frames];
  }

  protected override render(): TemplateResult {
    const { document, preview } = this.editor;
    const seek = onEdit((time: number) => preview.seek(time));
    const playLabel = preview.playing ? 'Pause' : 'Play';
    return html`
      <div class="row">
        <button
          class="play"
          aria-label=${playLabel}
          title="${playLabel} (Space)"
          @click=${() => preview.togglePlaying()}
        >
          ${icon(preview.playing ? 'pause' : 'play')}
        </button>
        ${iconButton('restart', 'Restart', () => preview.restart())} ${iconButton('stop', 'Stop', () => preview.stop())}
      </div>
      <kunai-scrub-bar
        class="grow"
        label="Playhead"
        .value=${preview.time}
        .length=${preview.rulerSeconds}
        .step=${document.effect.step}
        @edit=${seek}
      ></kunai-scrub-bar>
      <kunai-number-box
        label="Time"
        unit="s"
        decimals="2"
        .rules=${timeRules}
        .value=${preview.time}
        @focusin=${() => preview.pause()}
        @edit=${seek}
      ></kunai-number-box>
      <button
        class="burst"
        title="Emit particles from the selected system with overridden velocity, as a game would (E)"
        ?disabled=${!document.selected}
        @click=${() => preview.fireBurst()}
      >
        ${icon('burst')}Burst
      </button>
    `;
  }
}
