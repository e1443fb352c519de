import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { dequal } from 'dequal';
import type { AssetWarning } from '../../../modules/simulation/asset-library';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { withLoad } from '../../tools/compare/load';
import type { EffectDocument } from '../../document/effect-document';
import { Model } from '../../document/model';
import { Gizmos } from '../gizmos/gizmos';
import { viewFields } from '../../../modules/protocol/view-settings';
import { clamp } from '../../ui/numbers';
import { burstFields } from './burst';
import { fileWarnings } from './file-warnings';
import { flightExtremes, flightFields } from './flight-path';
import { FrameLoop } from './frame-loop';
import { Lens } from './lens';
import { Playback } from './playback';
import type { Requests } from './requests';
import { Seed } from './seed';
import { Settings } from './settings';
import { Side } from './side';
import type { ReadBytes, Studio } from './studio';
import { type LoopRange, longestPreview, previewEnd, rulerSeconds, soundRange } from './timing';
import { Visibility } from './visibility';

/** Plays the document: one clock for one or two sides. Nothing that is set here changes the file. */
export class Preview extends Model {
  /** Changes at every frame. The preview itself changes only with what was asked of it. */
  readonly frames: Model;
  readonly visibility: Visibility;
  readonly seed: Seed;
  readonly lens = new Lens();
  readonly gizmos = new Gizmos();
  readonly view = new Settings(viewFields);
  readonly flight = new Settings(flightFields);
  readonly burst = new Settings(burstFields);
  sides = [new Side()];
  playing = true;
  /** Effect seconds for each second of the wall clock. */
  speed = 1;
  /** What a click in the scene does. A drag always moves the camera. */
  tool: 'none' | 'burst' = 'none';
  /** Of the effect's `detailLevels`. With none, it plays in full. */
  detailLevel: number | undefined;
  notices: readonly string[] = [];

  private readonly loop: FrameLoop;
  private readonly playback = new Playback();
  private range: LoopRange | undefined;
  private loadFactor = 1;
  private size = { width: 1, height: 1 };
  private seen: { generation: number; effect: Effect };
  private shown: { inputs: unknown[]; effect: Effect } | undefined;

  constructor(
    private readonly document: EffectDocument,
    readBytes: ReadBytes,
  ) {
    super();
    this.loop = new FrameLoop(
      {
        isPlaying: () => this.playing,
        runFrame: (studio, requests) => this.runFrame(studio, requests),
        release: () => this.playback.release(),
      },
      readBytes,
    );
    this.frames = this.loop.frames;
    this.visibility = new Visibility(document);
    this.seed = new Seed(document);
    this.seen = { generation: document.generation, effect: document.effect };
    document.subscribe(() => this.documentChanged());
    this.loop.subscribe(() => this.changed());
    for (const model of [this.visibility, this.seed, this.view, this.flight])
      model.subscribe(() => this.loop.request());
  }

  get studio(): Studio | undefined {
    return this.loop.studio;
  }

  /** The picture is behind what was asked for. */
  get busy(): boolean {
    return this.loop.busy;
  }

  /** Why nothing can be shown. */
  get problem(): string | undefined {
    return this.loop.problem;
  }

  get time(): number {
    return this.loop.pending?.seek ?? this.playback.time;
  }

  /** The share of the asked speed that the machine keeps up. */
  get pace(): number {
    return this.playback.pacer.pace;
  }

  get rulerSeconds(): number {
    return rulerSeconds(this.document.effect, Math.max(this.playback.furthest, this.time, this.range?.end ?? 0));
  }

  /** Playing stays within it; seeking may leave it. Setting it puts the ends in order, at least a step apart. */
  get loopRange(): LoopRange | undefined {
    return this.range;
  }

  set loopRange(range: LoopRange | undefined) {
    this.range = range && soundRange(range, this.document.effect.step);
    this.changed();
  }

  get comparing(): boolean {
    return this.sides.length > 1;
  }

  /** The distance that the effect is played as if it stood at, wherever the camera is. */
  get detailDistance(): number | undefined {
    return this.document.effect.detailLevels[this.detailLevel ?? -1]?.distance;
  }

  get fileWarnings(): AssetWarning[] {
    return this.studio ? fileWarnings(this.studio, this.document.effect) : [];
  }

  /** The document's effect, with the seed and the load of the preview. The same object until one of them changes. */
  get effect(): Effect {
    const { effect } = this.document;
    const inputs = [effect, this.seed.value, this.loadFactor];
    if (!this.shown?.inputs.every((input, i) => input === inputs[i]))
      this.shown = { inputs, effect: withLoad(this.seed.applyTo(effect), this.loadFactor) };
    return this.shown.effect;
  }

  start(): Promise<void> {
    return this.loop.start();
  }

  togglePlaying(): void {
    this.playing = !this.playing;
    this.loop.request();
  }

  pause(): void {
    if (this.playing) this.togglePlaying();
  }

  restart(): void {
    this.playing = true;
    this.seed.restarted();
    this.loop.request({ restart: true, seek: 0, bursts: [] });
  }

  stop(): void {
    this.playing = false;
    this.loop.request({ restart: true, seek: 0, bursts: [] });
  }

  seek(seconds: number): void {
    this.playing = false;
    this.loop.request({ seek: clamp(seconds, 0, longestPreview) });
  }

  stepBy(steps: number): void {
    this.seek(this.time + steps * this.document.effect.step);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  /** Multiplies the number of particles. It starts over, since the living ones have the old size. */
  setLoad(factor: number): void {
    if (factor === this.loadFactor) return;
    this.loadFactor = factor;
    this.loop.request({ restart: true, seek: this.playing ? 0 : this.time });
  }

  showDetailLevel(level: number | undefined): void {
    this.detailLevel = level;
    this.changed();
    this.loop.request();
  }

  setTool(tool: Preview['tool']): void {
    this.tool = tool;
    this.changed();
  }

  /** From the selected system: at a place in the world, or else from its shape. */
  fireBurst(place?: Vector3): void {
    const burst = { systemIndex: this.selectedIndex, settings: this.burst.values, place };
    if (burst.systemIndex >= 0) this.loop.request({ bursts: [...(this.loop.pending?.bursts ?? []), burst] });
  }

  compare(comparing: boolean): void {
    if (comparing === this.comparing) return;
    this.sides = comparing ? [new Side('cpu'), new Side('gpu')] : [new Side()];
    this.loop.request();
  }

  frameEffect(): void {
    this.loop.request({ frame: 'effect' });
  }

  frameSelection(): void {
    this.loop.request({ frame: this.selectedIndex < 0 ? 'effect' : this.selectedIndex });
  }

  moveCamera(move: (camera: ArcRotateCamera) => void): void {
    if (this.studio) move(this.studio.camera);
    this.loop.request();
  }

  /** Of one side, in CSS pixels. */
  resize(width: number, height: number): void {
    this.size = { width, height };
    this.loop.request();
  }

  /** Models too. */
  reloadTextures(): void {
    this.studio?.textures.clear();
    this.studio?.assets.clear();
    this.loop.request({ reload: true });
  }

  /** Whether an image has been read and found sound, and so is safe to decode again. */
  isLoaded(reference: string): boolean {
    return this.studio?.textures.get(reference) !== undefined && !this.isFaulty(reference);
  }

  isFaulty(reference: string): boolean {
    return this.fileWarnings.some((warning) => warning.reference === reference && warning.kind !== 'animation');
  }

  private get selectedIndex(): number {
    const { effect, selected } = this.document;
    return allSystems(effect).findIndex(({ path }) => dequal(path, selected?.path));
  }

  private documentChanged(): void {
    const { generation, effect } = this.document;
    const { seen } = this;
    this.seen = { generation, effect };
    this.seed.documentChanged(generation !== seen.generation);
    if (generation !== seen.generation || this.detailDistance === undefined) this.detailLevel = undefined;
    if (generation !== seen.generation) {
      this.playing = true;
      this.range = undefined;
      this.loadFactor = 1;
      this.reloadTextures();
      this.loop.request({ load: true, frame: 'effect', seek: 0, bursts: [] });
    } else if (effect !== seen.effect) this.loop.request();
  }

  /** Where playing goes on from, if it has run out of the loop range or of the effect. */
  private wrapAround(time: number, end: number): Requests {
    const isOver = time > end - this.document.effect.step / 2;
    if (this.range)
      return isOver || time < this.range.start - this.document.effect.step ? { seek: this.range.start } : {};
    if (isOver) this.seed.restarted();
    return isOver ? { restart: true, seek: 0 } : {};
  }

  private async runFrame(studio: Studio, requests: Requests): Promise<void> {
    const { sides, playing, playback, size } = this;
    const end = this.range?.end ?? previewEnd(this.document.effect);
    await playback.run(studio, {
      ...requests,
      ...(playing && this.wrapAround(requests.seek ?? playback.time, end)),
      ...{ sides, end, effect: this.effect, flight: this.flight.values, speed: playing ? this.speed : 0 },
      distance: this.detailDistance,
      isOvertaken: () => this.loop.pending?.seek !== undefined,
    });
    const { instances } = playback;
    for (const instance of instances) instance.hiddenSystems = this.visibility.hidden;
    this.notices =
      this.comparing && !studio.hasWebGpu
        ? ['WebGPU is not available, so the GPU side runs on the CPU.']
        : instances.flatMap(({ notices }) => notices);

    studio.setView(this.view.values);
    studio.resize(size.width * devicePixelRatio, size.height * devicePixelRatio);
    if (requests.frame !== undefined)
      await studio.frame(this.document.effect, requests.frame, flightExtremes(this.flight.values));
    // A still picture has no next frame to bring its textures and shaders.
    if (!playing) await studio.whenReady(instances);
    const drawing = studio.draw(sides);
    this.lens.follow(studio.camera, size, playback.effectToWorld);
    await drawing;
    // Nor has it one to bring the GPU's last count, which is asked for only when the earlier ones are back.
    if (!playing) await studio.finishWork();
  }
}
