import type { Effect } from '../../../modules/format/effect';
import { messageOf } from '../../document/messages';
import { Model } from '../../document/model';
import type { Editor } from '../../shell/editor';
import type { Adapter } from './figures';
import { History } from './history';
import { censusOf, loadCounts } from './load';
import { sweep, type SweepPoint } from './sweep';
import { readVerdict, type Verdict } from './verdict';

export type Layout = 'split' | 'wipe' | 'difference';

export interface SweepState {
  readonly points: readonly SweepPoint[];
  readonly progress: number;
  readonly status: 'running' | 'cancelled' | 'done';
}

/** How the two sides are shown, and what has been measured of them. */
export class Comparison extends Model {
  layout: Layout = 'split';
  /** The share of the picture that shows the CPU. */
  wipe = 0.5;
  /** Particles at the effect's fullest; `undefined` is as authored. */
  load: number | undefined;
  verdict: Verdict | undefined;
  reading = false;
  sweep: SweepState | undefined;
  readonly history = new History();
  private sweeping: AbortController | undefined;
  private seen: { generation: number; effect: Effect; comparing: boolean };

  constructor(private readonly editor: Pick<Editor, 'document' | 'preview' | 'messages'>) {
    super();
    const { preview } = editor;
    this.seen = this.subject;
    preview.subscribe(() => this.previewChanged());
    preview.frames.subscribe(() => preview.comparing && preview.playing && this.history.record(preview.sides));
  }

  get adapter(): Adapter {
    const { studio } = this.editor.preview;
    if (!studio?.hasWebGpu) return 'none';
    return studio.isSoftwareWebGpu ? 'software' : 'gpu';
  }

  setLayout(layout: Layout): void {
    this.layout = layout;
    this.changed();
  }

  setWipe(share: number): void {
    this.wipe = share;
    this.changed();
  }

  setLoad(count: number | undefined): void {
    const { document, preview, messages } = this.editor;
    try {
      preview.setLoad(count ? count / censusOf(document.effect, preview.studio?.assets).peak : 1);
      this.load = count;
    } catch (error) {
      messages.showRefusal(`Load: ${messageOf(error)}`);
    }
    this.changed();
  }

  /** Pauses, so that the picture is of the states that are judged. */
  async judge(): Promise<void> {
    const { preview, messages } = this.editor;
    this.reading = true;
    this.changed();
    try {
      preview.pause();
      await this.whenDrawn();
      const [cpu, gpu] = preview.sides.map(({ instance }) => instance);
      const { effect } = preview;
      const verdict = cpu && gpu && (await readVerdict(cpu, gpu));
      if (effect === preview.effect) this.verdict = verdict;
    } catch (error) {
      messages.showFailure(`The back ends could not be compared: ${messageOf(error)}`);
    }
    this.reading = false;
    this.changed();
  }

  /** The preview is paused for it, since playing would spoil the times. */
  async startSweep(): Promise<void> {
    const { document, preview, messages } = this.editor;
    preview.pause();
    const { signal } = (this.sweeping = new AbortController());
    const report = (points: readonly SweepPoint[], progress: number): void => {
      if (signal.aborted) return;
      this.sweep = { points, progress, status: 'running' };
      this.changed();
    };
    report([], 0);
    try {
      await this.whenDrawn();
      const { studio } = preview;
      if (!studio) throw new Error('there is no graphics device.');
      const { device, assets } = studio;
      await studio.checked(() => sweep(document.effect, { counts: loadCounts, device, assets, signal, report }));
      if (!signal.aborted) this.endSweep('done');
    } catch (error) {
      if (signal.aborted) return;
      messages.showFailure(`The sweep stopped: ${messageOf(error)}`);
      // Work that a device refuses takes no time, so the points cannot be trusted.
      report([], 0);
      this.endSweep('cancelled');
    }
  }

  cancelSweep(): void {
    if (this.sweeping) this.endSweep('cancelled');
  }

  private endSweep(status: SweepState['status']): void {
    this.sweeping?.abort();
    this.sweeping = undefined;
    this.sweep = { ...this.sweep!, status };
    this.changed();
  }

  private get subject(): Comparison['seen'] {
    const { document, preview } = this.editor;
    return { generation: document.generation, effect: preview.effect, comparing: preview.comparing };
  }

  private async whenDrawn(): Promise<void> {
    while (this.editor.preview.busy) await new Promise(requestAnimationFrame);
  }

  /** What was measured of one effect is not left standing beside another. */
  private previewChanged(): void {
    const before = this.seen;
    const { generation, effect, comparing } = (this.seen = this.subject);
    const isAnother = generation !== before.generation || comparing !== before.comparing;
    if (this.editor.preview.playing || isAnother || effect !== before.effect) this.cancelSweep();
    if (!isAnother && effect === before.effect) return;
    this.verdict = undefined;
    if (isAnother) {
      this.sweep = undefined;
      this.history.frames = [];
      // The slider is out of sight in the single view, which must show the effect as it is.
      this.setLoad(undefined);
    }
    this.changed();
  }
}
