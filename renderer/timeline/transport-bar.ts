import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { memoized } from '../../modules/base/memoized';
import { isContainer } from '../../modules/format/nesting';
import { signalNames } from '../../modules/format/signals';
import { withSignalAt } from '../document/signal-edits';
import '../inspector/controls/choice-menu';
import { onEdit } from '../inspector/controls/control';
import '../inspector/controls/number-box';
import type { Store } from '../document/store';
import { longestPreview } from '../viewport/preview/timing';
import './timeline';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { keepFocus } from '../ui/focus';
import { icon, iconButton } from '../ui/icons';

const timeRules = { min: 0, max: longestPreview };
const speeds = ['0.05', '0.1', '0.25', '0.5', '1', '2'];
const signalsOf = memoized(signalNames);

@customElement('kunai-transport-bar')
export class TransportBar extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --control-height: 26px;
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 6px 8px;
        padding: 6px 10px 0;
        overflow: hidden;
        background: var(--panel);
      }
      kunai-timeline {
        --control-height: 20px;
        flex: 1 0 100%;
        margin: 0 -10px;
      }
      .burst {
        margin-left: auto;
      }
      .signals {
        display: flex;
        flex: 1 1 auto;
        flex-wrap: wrap;
        justify-content: end;
        gap: 3px;
      }
      .signals button {
        max-width: 140px;
      }
      .signals .icon {
        color: var(--signal);
      }
      .row {
        --control-height: 24px;
        flex: none;
        gap: 0;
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
      kunai-choice-menu {
        flex: none;
        width: 60px;
      }
      button.quiet[aria-pressed='true'].loop,
      button.quiet[aria-pressed='false'].seed,
      .burst .icon {
        color: var(--accent);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview, this.editor.preview.frames];
  }

  protected override render(): TemplateResult {
    const { document, preview } = this.editor;
    const seek = onEdit((time: number) => preview.transport.seek(time));
    const signals = signalsOf(document.expanded);
    const playLabel = preview.transport.playing ? 'Pause' : 'Play';
    return html`
      <div class="row">
        <button
          class="play"
          aria-label=${playLabel}
          title="${playLabel} (Space)"
          @click=${() => preview.transport.togglePlaying()}
        >
          ${icon(preview.transport.playing ? 'pause' : 'play')}
        </button>
        ${iconButton('restart', 'Restart', () => preview.transport.restart())}
        ${iconButton('stop', 'Stop', () => preview.transport.stop())}
        ${iconButton('stepBack', 'Step back', () => preview.transport.stepBy(-1))}
        ${iconButton('stepForward', 'Step forward', () => preview.transport.stepBy(1))}
      </div>
      <kunai-number-box
        label="Time"
        unit="s"
        decimals="2"
        .rules=${timeRules}
        .value=${preview.transport.time}
        @focusin=${() => preview.transport.pause()}
        @edit=${seek}
      ></kunai-number-box>
      <kunai-choice-menu
        label="Playback speed"
        title="Playback speed. The steps stay the same, and drawing smooths between them."
        .options=${speeds}
        .titleOf=${(speed: string) => `${speed}×`}
        .value=${String(preview.transport.speed)}
        @edit=${onEdit((speed: string) => preview.transport.setSpeed(Number(speed)))}
      ></kunai-choice-menu>
      <div class="row">${this.renderLoop()} ${this.renderSeed()}</div>
      ${signals.length > 0 ? html`<div class="signals">${signals.map((name) => this.renderSignal(name))}</div>` : nothing}
      <button
        class="burst"
        title="Emit particles from the selected system with the Emit overrides, as a game would (E)"
        ?disabled=${!document.selected || isContainer(document.selected.system)}
        @click=${() => preview.bursts.fire()}
      >
        ${icon('burst')}Burst
      </button>
      <kunai-timeline></kunai-timeline>
    `;
  }

  private renderSignal(name: string): TemplateResult {
    const { document, messages, preview } = this.editor;
    const send = (): void => {
      const { time } = preview.transport;
      messages.attempt(name, () => document.commit({ effect: withSignalAt(document.effect, name, time) }));
      preview.transport.playFrom(time);
    };
    return html`<button
      aria-label="Send ${name}"
      title="Send ${name} now, as a game would. It keeps this time on the timeline"
      @mousedown=${keepFocus}
      @click=${send}
    >
      ${icon('signal')}<span class="ellipsis">${name}</span>
    </button>`;
  }

  private renderLoop(): TemplateResult {
    const { preview } = this.editor;
    const range = preview.transport.loopRange;
    return html`<button
      class="quiet loop"
      aria-label="Loop a range"
      title=${range ? `Looping from ${range.start.toFixed(2)} to ${range.end.toFixed(2)} s` : 'Loop from the start to the playhead'}
      aria-pressed=${range !== undefined}
      @click=${() => (preview.transport.loopRange = range ? undefined : { start: 0, end: preview.transport.time || preview.transport.rulerSeconds })}
    >
      ${icon('loop')}
    </button>`;
  }

  private renderSeed(): TemplateResult {
    const { seed } = this.editor.preview;
    const help = seed.locked
      ? 'Unlock the seed to try another at each restart, without changing the file'
      : `Showing seed ${seed.value}. Each restart tries another`;
    return html`<button
        class="quiet seed"
        aria-label="Lock the seed"
        title=${help}
        aria-pressed=${seed.locked}
        @click=${() => seed.toggleLock()}
      >
        ${icon(seed.locked ? 'lock' : 'unlock')}
      </button>
      ${iconButton('dice', 'Reroll the seed', () => seed.reroll())}`;
  }
}
