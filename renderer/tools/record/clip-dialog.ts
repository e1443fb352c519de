import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { FieldError } from '../../../modules/fields/validate';
import type { ClipJob, ClipProgress } from '../../../modules/protocol/capture-job';
import { checkClip, type ClipFormat, describeClip, frameCountOf } from '../../../modules/protocol/clip-options';
import { messageOf } from '../../document/messages';
import { onEdit } from '../../inspector/controls/control';
import '../../inspector/field-row';
import { shownFields } from '../../inspector/shown-fields';
import type { Editor } from '../../shell/editor';
import { baseStyles } from '../../ui/base-styles';
import { modalStyles } from '../../ui/modal';
import { Sheet } from '../../ui/sheet';
import { driverOf } from '../../viewport/preview/drive-parameters';
import { Settings } from '../../viewport/preview/settings';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { exportDialogStyles } from '../export/dialog-styles';
import { clipFields, clipJobOf } from './clip-form';
import { recordClip, type RecordOptions } from './record-clip';

/** Kept from one clip to the next. */
const settings = new Settings(clipFields);

export interface Clip {
  readonly path: string;
  readonly file: Blob;
  readonly summary: string;
}

/** Asks how to record the preview, and shows each frame as it is drawn. Closing it cancels. */
@customElement('kunai-clip-dialog')
export class ClipDialog extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    exportDialogStyles,
    css`
      .body {
        grid-template-columns: 230px 384px;
      }
      footer {
        width: 670px;
      }
      figure {
        display: grid;
        gap: 8px;
        margin: 0;
      }
      canvas {
        width: 384px;
        height: 216px;
        border-radius: var(--radius);
        background: var(--well);
        object-fit: contain;
      }
    `,
  ];

  /** A stray click must not throw away a long recording. */
  protected override readonly closesLightly = false;
  @state() private progress?: ClipProgress;
  @state() private problem?: string;
  @query('canvas') private canvas!: HTMLCanvasElement;
  /** The press that leaves a bad value in a box must not go on to record with the old one. */
  private justRefused = false;
  private readonly closing = new AbortController();
  private clip?: Clip;

  constructor(
    private readonly editor: Editor,
    private readonly choosePath: (format: ClipFormat) => Promise<string | null>,
  ) {
    super();
    this.addEventListener('refuse', (event) => this.refuse((event as CustomEvent<string>).detail));
    const { signal } = this.closing;
    for (const type of ['click', 'keyup']) window.addEventListener(type, () => (this.justRefused = false), { signal });
  }

  /** `undefined` if the user gives up. The preview waits meanwhile, so that the two do not compete. */
  async ask(): Promise<Clip | undefined> {
    const { transport } = this.editor.preview;
    const wasPlaying = transport.playing;
    transport.pause();
    this.show();
    await new Promise((closed) => this.closing.signal.addEventListener('abort', closed));
    if (wasPlaying && !transport.playing) transport.togglePlaying();
    return this.clip;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
  }

  protected override render(): TemplateResult {
    const { progress } = this;
    const { clip, size } = clipJobOf(settings.values, this.editor.preview);
    const rows = shownFields(settings.fields, settings.values).map(
      ({ name, field, label }) => [name as keyof typeof clipFields, field, label] as const,
    );
    const caption = progress
      ? `${progress.task} frame ${progress.done} of ${progress.frames}`
      : describeClip(frameCountOf(clip.duration!, clip.fps), clip.fps, size);
    return this.renderFrame(
      'Record a Clip',
      html`<div class="body">
          <div class="rows" ?inert=${!!progress}>
            ${repeat(
              rows,
              ([name]) => name,
              ([name, field, label]) =>
                html`<kunai-field-row
                  label=${label}
                  .field=${field}
                  .value=${settings.values[name]}
                  @edit=${onEdit((value) => this.set(name, label, value))}
                ></kunai-field-row>`,
            )}
          </div>
          <figure>
            <canvas width=${size[0]} height=${size[1]}></canvas>
            <figcaption class="caption" role="status">${caption}</figcaption>
          </figure>
        </div>
        <footer>
          ${progress ? html`<progress class="grow" aria-label="Recording" .value=${progress.done / progress.frames}></progress>` : nothing}
          ${progress ? nothing : html`<span class="grow" role="alert">${this.problem}</span>`}
          <button @click=${() => this.close()}>Cancel</button>
          <button class="primary" ?disabled=${!!progress} @click=${() => this.attempt()}>Record…</button>
        </footer>`,
    );
  }

  /** Until it records, it shows as much of the viewport's picture as the clip will take in. */
  protected override updated(): void {
    const { canvas, progress } = this;
    const [{ canvas: view }] = this.editor.preview.sides;
    if (progress) return;
    const width = (view.width * canvas.height) / view.height;
    const context = canvas.getContext('2d')!;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(view, (canvas.width - width) / 2, 0, width, canvas.height);
  }

  private refuse(problem: string): void {
    [this.problem, this.justRefused] = [problem, true];
  }

  private set(name: keyof typeof clipFields, label: string, value: unknown): void {
    try {
      settings.set(name, value);
      this.problem = undefined;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.refuse(`${label}: ${error.reason}`);
    }
    this.requestUpdate();
  }

  private async attempt(): Promise<void> {
    if (this.justRefused) return;
    this.problem = undefined;
    const job = clipJobOf(settings.values, this.editor.preview);
    try {
      checkClip(job.clip, job.size);
      const path = await this.choosePath(job.clip.format);
      if (path === null) return;
      const { file, frames } = await this.record(job);
      this.clip = { path, file, summary: describeClip(frames, job.clip.fps, job.size, file.size) };
      this.close();
    } catch (error) {
      [this.problem, this.progress] = [messageOf(error), undefined];
    }
  }

  private record(job: ClipJob): ReturnType<typeof recordClip> {
    const { preview, assetFiles } = this.editor;
    this.progress = { task: 'Drawing', done: 0, frames: frameCountOf(job.clip.duration!, job.clip.fps) };
    const options: RecordOptions = {
      prepare(instance) {
        instance.hiddenSystems = preview.visibility.hidden;
        instance.distance = preview.played.detailDistance;
        return driverOf(instance, preview.standIn);
      },
      progress: async (progress, frame) => {
        this.progress = progress;
        if (frame) this.canvas.getContext('2d')!.putImageData(frame, 0, 0);
        // The window paints, and hears Cancel. A timer would crawl while the window is hidden.
        const { port1, port2 } = new MessageChannel();
        await new Promise((resume) => ((port1.onmessage = resume), port2.postMessage(null)));
        port1.close();
        this.closing.signal.throwIfAborted();
      },
    };
    return withSpareEngine(undefined, (engine) => recordClip(engine, job, assetFiles.read, options));
  }
}
