import { messageOf } from '../../document/messages';
import { Store } from '../../document/store';
import { type Compared, type Conditions, conditionsOf, differ } from './conditions';
import type { Adapter } from './labels';
import { History } from './history';
import { peakOf, loadCounts } from './load';
import { sweep, type SweepPoint } from './sweep';
import { readVerdict, type Verdict } from './verdict';

export type Layout = 'split' | 'wipe' | 'difference';

/** After an edit, so that a drag scales the load once. */
const settleMilliseconds = 300;

export interface SweepState {
  readonly points: readonly SweepPoint[];
  readonly progress: number;
  readonly status: 'running' | 'cancelled' | 'done';
}

/** How the two sides are shown, and what has been measured of them. */
export class Comparison extends Store {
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
  private seen: Conditions;
  private rescaling: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editor: Compared) {
    super();
    const { preview } = editor;
    this.seen = conditionsOf(editor);
    for (const store of [preview, preview.lens]) store.subscribe(() => this.previewChanged());
    preview.frames.subscribe(
      () => preview.comparing && preview.transport.playing && this.history.record(preview.sides),
    );
  }

  get adapter(): Adapter {
    const { scene } = this.editor.preview;
    if (!scene?.hasWebGpu) return 'none';
    return scene.isSoftwareWebGpu ? 'software' : 'gpu';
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
    clearTimeout(this.rescaling);
    try {
      preview.played.setLoad(count ? count / peakOf(document.effect, preview.scene?.assets).peak : 1);
      this.load = count;
    } catch (error) {
      messages.showRefusal(`Load: ${messageOf(error)}`);
      this.setLoad(undefined);
    }
    this.changed();
  }

  /** Pauses, so that the picture is of the states that are compared. */
  async compareStates(): Promise<void> {
    const { preview, messages } = this.editor;
    this.reading = true;
    this.changed();
    try {
      preview.transport.pause();
      await this.whenDrawn();
      const [cpu, gpu] = preview.sides.map(({ instance }) => instance);
      const { seen } = this;
      const verdict = cpu && gpu && (await readVerdict(cpu, gpu));
      if (!differ(seen.verdict, this.seen.verdict)) this.verdict = verdict;
    } catch (error) {
      messages.showFailure(`The back ends could not be compared: ${messageOf(error)}`);
    }
    this.reading = false;
    this.changed();
  }

  /** The preview is paused for it, since playing would spoil the times. */
  async startSweep(): Promise<void> {
    const { document, preview, messages } = this.editor;
    preview.transport.pause();
    const { signal } = (this.sweeping = new AbortController());
    const report = (points: readonly SweepPoint[], progress: number): void => {
      if (signal.aborted) return;
      this.sweep = { points, progress, status: 'running' };
      this.changed();
    };
    report([], 0);
    try {
      await this.whenDrawn();
      const { scene } = preview;
      if (!scene) throw new Error('there is no graphics device.');
      const { device, assets } = scene;
      await scene.checked(() => sweep(document.effect, { counts: loadCounts, device, assets, signal, report }));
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

  private async whenDrawn(): Promise<void> {
    while (this.editor.preview.busy) await new Promise(requestAnimationFrame);
  }

  /** A figure is current or blank. */
  private previewChanged(): void {
    const before = this.seen;
    const now = (this.seen = conditionsOf(this.editor));
    const hasChanged = (kind: keyof Conditions): boolean => differ(before[kind], now[kind]);
    const { playing } = this.editor.preview.transport;
    const isRedrawn = hasChanged('graphs') || (!playing && hasChanged('pausedGraphs'));
    // Any other work would spoil its times.
    if (playing || hasChanged('verdict')) this.cancelSweep();
    if (isRedrawn) this.history.clear();
    if (hasChanged('verdict')) this.verdict = undefined;
    if (hasChanged('sweep')) this.sweep = undefined;
    // The slider is out of sight in the single view, which must show the effect as it is.
    if (hasChanged('session')) this.setLoad(undefined);
    else if (hasChanged('sweep') && this.load) this.rescaleLoad();
    if (isRedrawn || hasChanged('verdict')) this.changed();
  }

  /** The load is a number of particles, and an edit may change how many the effect has by itself. */
  private rescaleLoad(): void {
    clearTimeout(this.rescaling);
    this.rescaling = setTimeout(() => void this.whenDrawn().then(() => this.setLoad(this.load)), settleMilliseconds);
  }
}
