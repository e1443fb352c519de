import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { dequal } from 'dequal';
import type { EffectInstance } from '../../modules/drawing/effect-instance';
import type { AssetWarning } from '../../modules/geometry/asset-library';
import { allSystems, type Effect } from '../../modules/prefab/effect';
import type { EmitParams } from '../../modules/simulation/emit-params';
import { stackEntries } from '../../modules/stack/stack';
import type { EffectDocument } from '../document/effect-document';
import { messageOf } from '../document/messages';
import { Model } from '../document/model';
import { defaultView, type ViewSettings } from '../stage/view-settings';
import { clamp } from '../ui/numbers';
import { Pacer } from './pacer';
import { replay } from './replay';
import { Side } from './side';
import { type ReadBytes, Studio } from './studio';
import { longestPreview, previewEnd, rulerSeconds } from './timing';

const burstParams: EmitParams = { velocity: { randomDirection: { min: 1, max: 4 } } };
const burstCount = 50;

/** What was asked for since the last frame. Many requests of one kind cost one frame. */
interface Requests {
  /** Another effect was loaded. */
  load?: boolean;
  /** Its files are to be read again. */
  reload?: boolean;
  restart?: boolean;
  seek?: number;
  frame?: boolean;
  /** Indices of systems, depth first. */
  bursts?: number[];
}

class FrameTicks extends Model {
  tick(): void {
    this.changed();
  }
}

function refersTo(effect: Effect, reference: string): boolean {
  return allSystems(effect).some(({ system }) =>
    stackEntries.some(([name]) => Object.values(system[name]).includes(reference)),
  );
}

/** Plays the document: one clock for one or two sides. It draws only while playing or after a change. */
export class Preview extends Model {
  /** Changes at every frame. The preview itself changes only with the state below. */
  readonly frames = new FrameTicks();
  sides = [new Side()];
  playing = true;
  /** The picture is behind what was asked for. */
  busy = true;
  /** Why nothing can be shown. */
  problem: string | undefined;
  notices: readonly string[] = [];
  view = defaultView;

  private studio: Studio | undefined;
  private requests: Requests | undefined = { load: true, frame: true };
  private size = { width: 1, height: 1 };
  private seen: { generation: number; effect: Effect };
  private playedEffect: Effect | undefined;
  private playedSides: Side[] = [];
  private playedTime = 0;
  private furthest = 0;
  /** The studio whose frames are being run. */
  private running: Studio | undefined;
  private readonly pacer = new Pacer();

  constructor(
    private readonly document: EffectDocument,
    private readonly readBytes: ReadBytes,
  ) {
    super();
    this.seen = { generation: document.generation, effect: document.effect };
    document.subscribe(() => this.documentChanged());
  }

  get time(): number {
    return this.requests?.seek ?? this.playedTime;
  }

  get rulerSeconds(): number {
    return rulerSeconds(this.document.effect, Math.max(this.furthest, this.time));
  }

  get comparing(): boolean {
    return this.sides.length > 1;
  }

  get hasWebGpu(): boolean {
    return this.studio?.hasWebGpu ?? false;
  }

  get isSoftwareWebGpu(): boolean {
    return this.studio?.isSoftwareWebGpu ?? false;
  }

  /** Of the textures and models that the effect names. */
  get fileWarnings(): AssetWarning[] {
    if (!this.studio) return [];
    const { effect } = this.document;
    const ofAssets = this.studio.assets.warningsFor(effect);
    // A shape's texture is also loaded for its thumbnail, and one warning is enough.
    const isNews = (reference: string): boolean => !ofAssets.some((warning) => warning.reference === reference);
    const ofTextures = this.studio.textures.warnings.filter(
      ({ reference }) => refersTo(effect, reference) && isNews(reference),
    );
    return [...ofTextures.map((warning) => ({ ...warning, kind: 'image' as const })), ...ofAssets];
  }

  async start(lost?: Studio): Promise<void> {
    try {
      const studio = (this.studio = await Studio.create(this.readBytes));
      if (lost) studio.takeCameraFrom(lost);
      studio.textures.onChanged.add(() => this.request());
      void studio.lost.then(() => this.replaceStudio(studio));
      this.request();
    } catch (error) {
      this.problem = messageOf(error);
      this.changed();
    }
  }

  togglePlaying(): void {
    this.playing = !this.playing;
    this.request();
  }

  pause(): void {
    if (this.playing) this.togglePlaying();
  }

  restart(): void {
    this.playing = true;
    this.request({ restart: true, seek: 0, bursts: [] });
  }

  stop(): void {
    this.playing = false;
    this.request({ restart: true, seek: 0, bursts: [] });
  }

  seek(seconds: number): void {
    this.playing = false;
    this.request({ seek: clamp(seconds, 0, longestPreview) });
  }

  fireBurst(): void {
    const { effect, selected } = this.document;
    const index = allSystems(effect).findIndex(({ path }) => dequal(path, selected?.path));
    if (index >= 0) this.request({ bursts: [...(this.requests?.bursts ?? []), index] });
  }

  compare(comparing: boolean): void {
    if (comparing === this.comparing) return;
    this.sides = comparing ? [new Side('cpu'), new Side('gpu')] : [new Side()];
    this.request();
  }

  changeView(change: Partial<ViewSettings>): void {
    this.view = { ...this.view, ...change };
    this.request();
  }

  frameEffect(): void {
    this.request({ frame: true });
  }

  moveCamera(move: (camera: ArcRotateCamera) => void): void {
    if (this.studio) move(this.studio.camera);
    this.request();
  }

  /** Of one side, in device pixels. */
  resize(width: number, height: number): void {
    this.size = { width, height };
    this.request();
  }

  /** Models too. */
  reloadTextures(): void {
    this.studio?.textures.clear();
    this.studio?.assets.clear();
    this.request({ reload: true });
  }

  /** Whether an image has been read and found sound, and so is safe to decode again. */
  isLoaded(reference: string): boolean {
    return this.studio?.textures.get(reference) !== undefined && !this.isFaulty(reference);
  }

  isFaulty(reference: string): boolean {
    return this.fileWarnings.some((warning) => warning.reference === reference && warning.kind !== 'animation');
  }

  private get instances(): EffectInstance[] {
    return this.playedSides.flatMap(({ instance }) => instance ?? []);
  }

  /** The effect is replayed to the same time on a new device. The document never depended on the old one. */
  private async replaceStudio(lost: Studio): Promise<void> {
    this.studio = undefined;
    this.releaseSides();
    lost.dispose();
    await this.start(lost);
  }

  private documentChanged(): void {
    const { generation, effect } = this.document;
    const { seen } = this;
    this.seen = { generation, effect };
    if (generation !== seen.generation) {
      this.playing = true;
      this.reloadTextures();
      this.request({ load: true, frame: true, seek: 0, bursts: [] });
    } else if (effect !== seen.effect) this.request();
  }

  private request(requests?: Requests): void {
    this.requests = { ...this.requests, ...requests };
    this.busy = true;
    this.changed();
    if (this.studio && this.running !== this.studio) void this.run(this.studio);
  }

  private async run(studio: Studio): Promise<void> {
    this.running = studio;
    while (this.requests || (this.playing && !this.problem)) {
      await new Promise(requestAnimationFrame);
      if (studio !== this.studio) return;
      const { requests } = this;
      this.requests = undefined;
      try {
        await this.runFrame(studio, requests ?? {});
        this.problem = undefined;
      } catch (error) {
        if (studio !== this.studio) return;
        // The document is sound, so editing and saving go on, and the next edit tries again.
        this.problem = `The effect cannot be shown: ${messageOf(error)}`;
        this.releaseSides();
      }
      this.frames.tick();
      if (!requests && !this.problem) continue;
      this.busy = this.requests !== undefined;
      this.changed();
    }
    if (this.running === studio) this.running = undefined;
  }

  private async runFrame(studio: Studio, requests: Requests): Promise<void> {
    const { effect } = this.document;
    const { sides, playing } = this;
    const isRebuilt = requests.load || sides !== this.playedSides;
    const isEdited = effect !== this.playedEffect || requests.reload;
    const isOver = playing && this.playedTime >= previewEnd(effect) - effect.step;
    const target = (this.playedTime = requests.seek ?? (isOver ? 0 : this.playedTime));

    // Steps taken before a model arrived would differ from those of a replay.
    if (isRebuilt || isEdited) await studio.assets.load(effect);
    if (isRebuilt) {
      this.releaseSides();
      this.playedSides = sides;
      for (const side of sides) side.instance = studio.instantiate(effect, side.backend);
    } else if (isEdited) for (const instance of this.instances) instance.update(effect);
    this.playedEffect = effect;

    if (requests.load || requests.restart || isOver) {
      this.furthest = 0;
      for (const instance of this.instances) instance.restart();
    }
    // An edit that takes a system off the GPU restarts that side alone.
    const isApart = this.instances.some(({ time }) => time !== this.instances[0].time);
    const isStale = isRebuilt || isApart || (isEdited && !playing);
    if (isStale || requests.seek !== undefined) {
      const from = isStale || target < this.instances[0].time ? 0 : this.instances[0].time;
      const isOvertaken = (): boolean => this.requests?.seek !== undefined;
      await replay(this.instances, { from, to: target, step: effect.step }, studio, isOvertaken);
    }
    this.pacer.feed(playing, effect.step, (seconds) => this.instances.forEach((instance) => instance.advance(seconds)));
    for (const index of requests.bursts ?? []) this.emitBurst(index);
    this.playedTime = this.instances[0].time;
    this.furthest = Math.max(this.furthest, this.playedTime);
    this.notices = this.gatherNotices();

    studio.setView(this.view);
    studio.resize(this.size.width, this.size.height);
    if (requests.frame) await studio.frame(effect);
    // A still picture has no next frame to bring its textures and shaders.
    if (!playing) await studio.whenReady(this.instances);
    await studio.draw(sides);
    // Nor has it one to bring the GPU's last count, which is asked for only when the earlier ones are back.
    if (!playing) await studio.finishWork();
  }

  private emitBurst(systemIndex: number): void {
    for (const instance of this.instances) instance.systems[systemIndex]?.emit(burstParams, burstCount);
  }

  private gatherNotices(): string[] {
    if (this.comparing && !this.hasWebGpu) return ['WebGPU is not available, so the GPU side runs on the CPU.'];
    return this.instances.flatMap(({ notices }) => notices);
  }

  private releaseSides(): void {
    for (const side of this.playedSides) side.release();
    this.playedSides = [];
  }
}
