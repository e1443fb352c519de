import { dequal } from 'dequal';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { FieldError } from '../../../modules/fields/validate';
import type { Effect } from '../../../modules/format/effect';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import type { SheetOptions } from '../../../modules/authoring/sheet/sheet-options';
import { checkPlannable, gridOf, isContinuous } from '../../../modules/authoring/sheet/timing';
import { onEdit } from '../../inspector/controls/control';
import { messageOf } from '../../document/messages';
import type { Editor } from '../../shell/editor';
import '../../inspector/field-row';
import { shownFields } from '../../inspector/shown-fields';
import { Settings } from '../../viewport/preview/settings';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { baseStyles } from '../../ui/base-styles';
import { modalStyles } from '../../ui/modal';
import { Sheet } from '../../ui/sheet';
import { bakeSheet } from './bake-sheet';
import { exportDialogStyles } from './dialog-styles';
import { formFields, optionsOf } from './sheet-form';
import { counted } from '../../../modules/base/counted';
import './sheet-player';

/** Kept from one export to the next. */
const settings = new Settings(formFields);
let settledGeneration: number | undefined;

interface Take {
  readonly effect: Effect;
  readonly filesVersion: number;
  readonly options: SheetOptions;
  readonly sheet: BakedSheet;
}

function captionOf(sheet: BakedSheet): string {
  const { width, height } = sheet.layout === 'sheet' ? gridOf(sheet.frames, sheet) : sheet;
  const seconds = Number((sheet.frames / sheet.fps).toFixed(2));
  return `${counted(sheet.frames, 'frame')} · ${seconds} s · ${width}×${height}`;
}

/** Asks how to bake the document, and plays the result before it is written if asked to. Closing it cancels. */
@customElement('kunai-sheet-dialog')
export class SheetDialog extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    exportDialogStyles,
    css`
      .body {
        grid-template-columns: 250px 256px;
      }
      footer {
        width: 562px;
      }
      kunai-sheet-player button {
        --control-height: 26px;
        padding: 0 14px;
      }
    `,
  ];

  /** A stray click must not throw away a long bake. */
  protected override readonly closesLightly = false;
  /** From 0 to 1 while it bakes. It stays at 0 while the camera is aimed. */
  @state() private progress?: number;
  @state() private problem?: string;
  /** The last bake, until a setting changes. */
  @state() private take?: Take;
  /** Its frames, or while it bakes the latest one. */
  @state() private shown: readonly ImageData[] = [];
  /** The press that leaves a bad value in a box must not go on to bake with the old one. */
  private justRefused = false;
  private readonly closing = new AbortController();
  private baked?: { sheet: BakedSheet; path: string };

  constructor(
    private readonly editor: Editor,
    private readonly choosePath: (layout: SheetOptions['layout']) => Promise<string | null>,
  ) {
    super();
    const { expanded: effect, generation } = editor.document;
    if (generation !== settledGeneration) settings.set('loop', isContinuous(effect));
    settledGeneration = generation;
    this.addEventListener('refuse', (event) => this.refuse((event as CustomEvent<string>).detail));
    const { signal } = this.closing;
    for (const type of ['click', 'keyup']) window.addEventListener(type, () => (this.justRefused = false), { signal });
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

  protected override render(): TemplateResult {
    const { progress, take } = this;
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
    const waiting = isBaking
      ? html`<p class="caption">Aiming the camera…</p>`
      : html`<button @click=${() => this.attempt((options) => this.bake(options))}>Preview</button>`;
    return this.renderFrame(
      'Export Sprite Sheet',
      html`<div class="body">
          <div class="rows" ?inert=${isBaking}>${rows}</div>
          <kunai-sheet-player
            .frames=${this.shown}
            .fps=${take?.sheet.fps ?? 1}
            caption=${take ? captionOf(take.sheet) : ''}
          >
            ${waiting}
          </kunai-sheet-player>
        </div>
        <footer>
          ${isBaking ? html`<progress class="grow" aria-label="Baking" .value=${progress}></progress>` : nothing}
          ${isBaking ? nothing : html`<span class="grow" role="alert">${this.problem}</span>`}
          <button @click=${() => this.close()}>Cancel</button>
          <button class="primary" ?disabled=${isBaking} @click=${() => this.attempt((options) => this.export(options))}>
            Export…
          </button>
        </footer>`,
    );
  }

  private refuse(problem: string): void {
    [this.problem, this.justRefused] = [problem, true];
  }

  private set(name: keyof typeof formFields, label: string, value: unknown): void {
    try {
      settings.set(name, value);
      [this.problem, this.take, this.shown] = [undefined, undefined, []];
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.refuse(`${label}: ${error.reason}`);
    }
    this.requestUpdate();
  }

  private async attempt(work: (options: SheetOptions) => Promise<unknown>): Promise<void> {
    if (this.justRefused) return;
    this.problem = undefined;
    const options = optionsOf(settings.values, this.editor.preview.scene?.camera);
    try {
      checkPlannable(options);
      await work(options);
    } catch (error) {
      [this.problem, this.take, this.shown] = [messageOf(error), undefined, []];
    }
    this.progress = undefined;
  }

  private async export(options: SheetOptions): Promise<void> {
    const path = await this.choosePath(options.layout);
    if (path === null) return;
    const { take } = this;
    const { preview, assetFiles } = this.editor;
    await assetFiles.checkDisk();
    const isFresh =
      take?.effect === preview.standIn.effect &&
      take.filesVersion === assetFiles.version &&
      dequal(take.options, options);
    this.baked = { path, sheet: isFresh ? take.sheet : await this.bake(options) };
    this.close();
  }

  /** With the preview paused so that the two do not compete. */
  private async bake(options: SheetOptions): Promise<BakedSheet> {
    const { assetFiles, preview } = this.editor;
    const { effect } = preview.standIn;
    const filesVersion = assetFiles.version;
    [this.progress, this.take, this.shown] = [0, undefined, []];
    const frames: ImageData[] = [];
    const drawn = (texels: Uint8ClampedArray<ArrayBuffer>, progress: number): void => {
      frames.push(new ImageData(texels, options.width, options.height));
      [this.progress, this.shown] = [progress, frames.slice(-1)];
    };
    const wasPlaying = preview.transport.playing;
    preview.transport.pause();
    try {
      const watcher = { signal: this.closing.signal, drawn };
      const sheet = await withSpareEngine(undefined, (engine) =>
        bakeSheet(engine, effect, options, assetFiles.read, watcher),
      );
      [this.take, this.shown] = [{ effect, filesVersion, options, sheet }, frames.slice(0, sheet.frames)];
      return sheet;
    } finally {
      if (wasPlaying && !preview.transport.playing) preview.transport.togglePlaying();
    }
  }
}
