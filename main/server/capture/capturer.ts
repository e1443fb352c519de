import { EventEmitter, once } from 'node:events';
import { isAbsolute, join } from 'node:path';
import type { Measurement } from '../../../modules/authoring/check/measurement';
import type { Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { Played } from '../../../modules/authoring/play/play';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import { AssetReader, readerFor } from '../../workspace/files/asset-reader';
import { buildFolder } from '../../workspace/built-files';
import { serveSite, type Site } from '../static-site';
import type {
  Captured,
  CaptureJob,
  CaptureResult,
  ClipJob,
  ClipProgress,
  Job,
  PlayJob,
  PlayResult,
  RecordedClip,
  SheetJob,
} from '../../../modules/protocol/capture-job';
import { filesOfSetup } from '../../../modules/protocol/preview-setup';
import { type HiddenBrowser, openHidden } from './hidden-browser';

/** Gives the effect's own files, and those of the scene that it is drawn in. */
function readerOf(job: Job, effectPath: string): ReadBytes {
  const [readOwn, scenery] = [readerFor(job.effect, effectPath), new AssetReader()];
  for (const file of 'setup' in job && job.setup ? filesOfSetup(job.setup) : []) scenery.allow(file);
  return (reference) =>
    isAbsolute(reference) && scenery.allows(reference) ? scenery.read(reference) : readOwn(reference);
}

/** Draws and plays in a hidden browser, which is where both WebGPU and WebGL2 are to be had. One job at a time. */
export class Capturer {
  private readonly events = new EventEmitter();
  private current?: { job: Job; readAsset: ReadBytes; taken: boolean };
  private readonly pieces: Buffer[] = [];
  private site!: Site;
  private browser!: HiddenBrowser;

  static async start(build = buildFolder, open = openHidden): Promise<Capturer> {
    const capturer = new Capturer();
    capturer.site = await serveSite({
      folder: join(build, 'pages'),
      routes: {
        'tools/capture/job': () => capturer.nextJob(),
        'tools/capture/asset': ({ body }) => capturer.current!.readAsset(body.toString()),
        'tools/capture/piece': ({ body }) => capturer.pieces.push(body),
        'tools/capture/progress': ({ body }) => capturer.events.emit('progress', JSON.parse(body.toString())),
        'tools/capture/result': ({ body }) => capturer.events.emit('result', JSON.parse(body.toString())),
      },
    });
    try {
      capturer.browser = await open(
        `${capturer.site.url}tools/capture/index.html`,
        join(build, 'main/hidden-window.js'),
        once(capturer.events, 'asked'),
      );
    } catch (error) {
      await capturer.site.close();
      throw error;
    }
    return capturer;
  }

  async capture(job: CaptureJob, effectPath: string): Promise<Omit<Captured, 'pngDataUrl'> & { png: Buffer }> {
    const { pngDataUrl, ...rest } = await this.run<Captured>(job, effectPath);
    return { png: Buffer.from(pngDataUrl.split(',')[1], 'base64'), ...rest };
  }

  async record(
    job: ClipJob,
    effectPath: string,
    onProgress: (progress: ClipProgress) => void = () => {},
  ): Promise<RecordedClip & { bytes: Buffer }> {
    this.events.on('progress', onProgress);
    const clip = await this.run<RecordedClip>(job, effectPath).finally(() => this.events.off('progress', onProgress));
    return { ...clip, bytes: Buffer.concat(this.pieces.splice(0)) };
  }

  bake(job: SheetJob, effectPath: string): Promise<BakedSheet> {
    return this.run(job, effectPath);
  }

  measure(effect: Effect, effectPath: string): Promise<Measurement> {
    return this.run({ effect, measure: true }, effectPath);
  }

  async play(job: PlayJob, effectPath: string): Promise<Played & { adapter: string }> {
    const result = await this.run<PlayResult>(job, effectPath);
    const records = result.records.map(({ length, ...rest }) => {
      const bytes = new Uint8Array(4 * length);
      for (let at = 0; at < bytes.length;) at += this.pieces.shift()!.copy(bytes, at);
      return { ...rest, words: new Int32Array(bytes.buffer) };
    });
    return { ...result, records };
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.site.close();
  }

  private async run<Made extends object>(job: Job, effectPath: string): Promise<Made> {
    this.current = { job, readAsset: readerOf(job, effectPath), taken: false };
    this.events.emit('job');
    const result = await Promise.race<CaptureResult<Made>>([
      once(this.events, 'result').then(([sent]) => sent),
      this.browser.ended.then((how) => ({ error: `the hidden browser stopped (${how}).` })),
    ]);
    if ('error' in result) throw new EffectError(`${effectPath}: ${result.error}`);
    return result;
  }

  private async nextJob(): Promise<Job> {
    this.events.emit('asked');
    while (!this.current || this.current.taken) await once(this.events, 'job');
    this.current.taken = true;
    return this.current.job;
  }
}
