import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { FieldError } from '../../modules/fields/validate';
import type { BakedSheet } from '../../modules/sheet/atlas-json';
import type { SheetOptions } from '../../modules/sheet/sheet-options';
import { checkPlannable, isContinuous } from '../../modules/sheet/timing';
import { onEdit } from '../controls/control';
import { boxBeingTyped } from '../controls/typing';
import { messageOf } from '../document/messages';
import type { Editor } from '../editor';
import '../inspector/field-row';
import { shownFields } from '../inspector/shown-fields';
import { Settings } from '../preview/settings';
import { createEngine, whenLost } from '../stage/engine';
import { baseStyles } from '../ui/base-styles';
import { Sheet, sheetStyles } from '../ui/sheet';
import { bakeSheet } from './bake-sheet';
import { formFields, optionsOf } from './sheet-form';

/** Kept from one export to the next. */
const settings = new Settings(formFields);
let settledGeneration: number | undefined;

/** Asks how to bake the document, and shows the frames as they are drawn. Closing it cancels. */
@customElement('kunai-sheet-dialog')
export class SheetDialog extends Sheet {
  static override styles = [
    baseStyles,
    sheetStyles,
    css`
      .body {
        --label-width: 84px;
        display: grid;
        grid-template-columns: 250px 256px;
        align-items: start;
        gap: 20px;
        padding: 18px;
        overflow: auto;
      }
      .rows {
        display: grid;
        gap: 4px;
      }
      .rows[inert] {
        opacity: 0.45;
      }
      .frame {
        display: grid;
        place-items: center;
        height: 256px;
        overflow: hidden;
        border-radius: var(--radius);
        background: var(--well);
        text-align: center;
      }
      canvas {
        max-width: 256px;
        max-height: 256px;
        background: repeating-conic-gradient(var(--raised) 0 25%, var(--well) 0 50%) 0 0 / 16px 16px;
      }
      footer {
        --control-height: 26px;
        display: flex;
        align-items: center;
        gap: 8px;
        width: 562px;
        padding: 12px 18px;
        border-top: 1px solid var(--seam);
      }
      footer button {
        padding: 0 14px;
      }
      footer button.primary {
        background: var(--accent);
        color: var(--well);
        font-weight: 600;
      }
      progress {
        height: 4px;
        margin-right: 12px;
        appearance: none;
      }
      progress::-webkit-progress-bar {
        background: var(--well);
      }
      progress::-webkit-progress-value {
        background: var(--accent);
      }
      [role='alert'] {
        color: var(--danger);
        overflow-wrap: anywhere;
      }
    `,
  ];

  /** From 0 to 1 while it bakes. It stays at 0 while the camera is aimed. */
  @state() private progress?: number;
  @state() private problem?: string;
  @query('canvas') private canvas?: HTMLCanvasElement;
  private readonly closing = new AbortController();
  private baked?: { sheet: BakedSheet; path: string };

  constructor(
    private readonly editor: Editor,
    private readonly choosePath: () => Promise<string | null>,
  ) {
    super();
    const { effect, generation } = editor.document;
    if (generation !== settledGeneration) settings.set('loop', isContinuous(effect));
    settledGeneration = generation;
    this.addEventListener('refuse', (event) => (this.problem = (event as CustomEvent<string>).detail));
  }

  /** `undefined` if the user gives up. */
  ask(): Promise<SheetDialog['baked']> {
    this.show();
    return new Promise((resolve) => this.closing.signal.addEventListener('abort', () => resolve(this.baked)));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
  }

  protected override firstUpdated(): void {
    super.firstUpdated();
    // A stray click must not throw away a long bake.
    this.dialog.setAttribute('closedby', 'closerequest');
  }

  protected override render(): TemplateResult {
    const { progress } = this;
    const isBaking = progress !== undefined;
    const rows = repeat(
      shownFields(settings.fields, settings.values),
      ({ name }) => name,
      ({ name, field, label }) =>
        html`<kunai-field-row
          label=${label}
          .field=${field}
          .value=${settings.values[name as keyof typeof formFields]}
          @edit=${onEdit((value) => this.set(name as keyof typeof formFields, label, value))}
        ></kunai-field-row>`,
    );
    const waiting = isBaking ? 'Aiming the camera…' : 'Frames show here as they are drawn.';
    return this.renderSheet(
      'Export Sprite Sheet',
      html`<div class="body">
          <div class="rows" ?inert=${isBaking}>${rows}</div>
          <div class="frame">${progress ? html`<canvas></canvas>` : html`<p class="caption">${waiting}</p>`}</div>
        </div>
        <footer>
          ${isBaking ? html`<progress class="grow" aria-label="Baking" .value=${progress}></progress>` : nothing}
          ${isBaking ? nothing : html`<span class="grow" role="alert">${this.problem}</span>`}
          <button @click=${() => this.dialog.close()}>Cancel</button>
          <button class="primary" ?disabled=${isBaking} @click=${this.export}>Export…</button>
        </footer>`,
    );
  }

  private set(name: keyof typeof formFields, label: string, value: unknown): void {
    try {
      settings.set(name, value);
      this.problem = undefined;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.problem = `${label}: ${error.reason}`;
    }
    this.requestUpdate();
  }

  private async export(): Promise<void> {
    boxBeingTyped.current?.commit();
    const options = optionsOf(settings.values, this.editor.preview.studio?.camera);
    try {
      checkPlannable(options);
      const path = await this.choosePath();
      if (path === null) return;
      this.baked = { path, sheet: await this.bake(options) };
      this.dialog.close();
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.progress = undefined;
  }

  /** On an engine of its own, with the preview paused so that the two do not compete. */
  private async bake(options: SheetOptions): Promise<BakedSheet> {
    const { host, preview, document } = this.editor;
    const { effect } = document;
    this.progress = 0;
    const drawn = async (frame: Uint8ClampedArray<ArrayBuffer>, progress: number): Promise<void> => {
      this.progress = progress;
      await this.updateComplete;
      const { width, height } = options;
      if (this.canvas) Object.assign(this.canvas, { width, height });
      this.canvas?.getContext('2d')!.putImageData(new ImageData(frame, width, height), 0, 0);
    };
    const engine = await createEngine(window.document.createElement('canvas'));
    const lost = whenLost(engine).then(() => Promise.reject(new Error('The graphics device was lost.')));
    const wasPlaying = preview.playing;
    preview.pause();
    try {
      const watcher = { signal: this.closing.signal, drawn };
      return await Promise.race([lost, bakeSheet(engine, effect, options, (path) => host.readAsset(path), watcher)]);
    } finally {
      engine.dispose();
      if (wasPlaying && !preview.playing) preview.togglePlaying();
    }
  }
}
