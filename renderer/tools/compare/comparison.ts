import { messageOf } from '../../document/messages';
import { Store } from '../../document/store';
import { type Compared, type Conditions, conditionsOf, differ } from './conditions';
import { type Adapter, countText } from './labels';
import { History } from './history';
import { factorFor, mostParticles, peakOf } from './load';
import { sweep, type SweepPoint } from './sweep';
import { withSweepScene } from './sweep-scene';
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
  /** Particles in one instance at its fullest; `undefined` is as authored. */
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
      () =>
        preview.comparing && preview.transport.playing && !preview.isCompiling && this.history.record(preview.sides),
    );
  }

  get adapter(): Adapter {
    const { scene } = this.editor.preview;
    if (!scene?.hasWebGpu) return 'none';
    return scene.isSoftwareWebGpu ? 'software' : 'gpu';
  }

  get instances(): number {
    return this.editor.preview.played.instanceCount;
  }

  setLayout(layout: Layout): void {
    this.layout = layout;
    this.changed();
  }

  setWipe(share: number): void {
    this.wipe = share;
    this.changed();
  }

  /** What is refused leaves both as they were. Returns whether it was taken. */
  setLoad(count: number | undefined, instances = this.instances): boolean {
    const { document, preview, messages } = this.editor;
    clearTimeout(this.rescaling);
    try {
      const peak = count || instances > 1 ? peakOf(document.expanded, preview.scene?.assets).peak : 0;
      const [each, factor] = count ? [count, factorFor(count, peak)] : [peak, 1];
      if (each * instances > mostParticles) {
        const asked = `${countText(instances)} instances of ${countText(each)} particles`;
        throw new Error(`${asked} are more than the limit of ${countText(mostParticles)} in all.`);
      }
      this.load = count;
      preview.played.setLoad(factor);
      if (instances === this.instances) return true;
      preview.played.setInstanceCount(instances);
      preview.camera.frameInstances(instances);
      return true;
    } catch (error) {
      messages.showRefusal(`Load: ${messageOf(error)}`);
      return false;
    } finally {
      this.changed();
    }
  }

  /** Pauses, so that the picture is of the states that are compared. */
  async compareStates(): Promise<void> {
    const { preview, messages } = this.editor;
    this.reading = true;
    this.changed();
    try {
      preview.transport.pause();
      await this.whenDrawn();
      const [cpu, gpu] = preview.sides.map(({ instances }) => instances);
      const { seen } = this;
      const verdict = cpu.length > 0 && gpu ? await readVerdict(cpu, gpu) : undefined;
      if (!differ(seen.verdict, this.seen.verdict)) this.verdict = verdict;
    } catch (error) {
      messages.showFailure(`The back ends could not be compared: ${messageOf(error)}`);
    }
    this.reading = false;
    this.changed();
  }

  /** The preview is paused for it, since playing would spoil the times. */
  async startSweep(): Promise<void> {
    const { document, assetFiles, preview, messages } = this.editor;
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
      const effect = document.expanded;
      await withSweepScene(scene, effect, assetFiles.read, (bench) => sweep(effect, bench, { signal, report }));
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
    // The sliders are out of sight in the single view, which must show the effect as it is.
    if (hasChanged('session')) this.setLoad(undefined, 1);
    else if (hasChanged('sweep') && (this.load || this.instances > 1)) this.rescaleLoad();
    if (isRedrawn || hasChanged('verdict')) this.changed();
  }

  /** The load is a number of particles, and an edit may change how many the effect has by itself. */
  private rescaleLoad(): void {
    clearTimeout(this.rescaling);
    const rescale = (): boolean => this.setLoad(this.load) || this.setLoad(undefined, 1);
    this.rescaling = setTimeout(() => void this.whenDrawn().then(rescale), settleMilliseconds);
  }
}
