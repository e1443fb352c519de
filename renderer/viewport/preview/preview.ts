import { basename } from 'pathe';
import { isRealGpu } from '../../../modules/compiler/forecast/backend-choice';
import type { Effect } from '../../../modules/format/effect';
import { pathFields } from '../../../modules/protocol/path-settings';
import { setupFields } from '../../../modules/protocol/preview-setup';
import { viewFields } from '../../../modules/protocol/view-settings';
import type { AssetFiles } from '../../document/asset-files';
import type { EffectDocument } from '../../document/effect-document';
import { followNested } from '../../document/follow-nested';
import type { SlowWork } from '../../document/slow-work';
import { Store } from '../../document/store';
import { Gizmos } from '../gizmos/gizmos';
import { BurstTool } from './burst-tool';
import { CuePreview } from './cue-preview';
import { FrameLoop } from './frame-loop';
import { Lens } from './lens';
import { Playback } from './playback';
import { PlayedEffect } from './played-effect';
import { PreviewAssets } from './preview-assets';
import { PreviewCamera } from './preview-camera';
import { pathFor } from './preview-path';
import type { PreviewScene } from './preview-scene';
import type { Requests } from './requests';
import { Seed } from './seed';
import { Settings } from './settings';
import { Side } from './side';
import { StandIn } from './stand-in';
import { Transport } from './transport';
import { Visibility } from './visibility';

/** The last so many places of a spiral go right round it. */
const rimPlaces = 21;
const compileWatchMilliseconds = 50;

/**
 * Plays the document: one clock for one or two sides. Nothing that is set here changes the file. It changes with
 * whatever is asked of its parts, so a view need only watch the preview.
 */
export class Preview extends Store {
  /** Changes at every frame. */
  readonly frames: Store;
  readonly transport: Transport;
  readonly played: PlayedEffect;
  readonly camera: PreviewCamera;
  readonly bursts: BurstTool;
  readonly assets: PreviewAssets;
  readonly visibility: Visibility;
  readonly seed: Seed;
  readonly standIn: StandIn;
  readonly cues = new CuePreview(() => this.sides.map(({ canvas }) => canvas));
  readonly lens = new Lens();
  readonly gizmos = new Gizmos();
  readonly view = new Settings(viewFields);
  readonly path = new Settings(pathFields);
  readonly setup = new Settings(setupFields);
  sides = [new Side()];
  notices: readonly string[] = [];

  private readonly loop: FrameLoop;
  private readonly playback = new Playback((cue) => this.cues.isOn && this.cues.play(cue));
  private compileWatch: ReturnType<typeof setInterval> | undefined;
  private seen: { generation: number; effect: Effect };
  /** A load is framed again when its nested effects have been read. */
  private framesNested = false;

  constructor(
    private readonly document: EffectDocument,
    assetFiles: AssetFiles,
    slowWork: SlowWork,
  ) {
    super();
    const loop = (this.loop = new FrameLoop(
      {
        isPlaying: () => this.transport.playing,
        runFrame: (scene, requests) => this.runFrame(scene, requests),
        release: () => this.playback.release(),
      },
      (path) => slowWork.wait(`Loading ${basename(path)}`, assetFiles.read(path)),
    ));
    this.frames = loop.frames;
    this.visibility = new Visibility(document);
    this.seed = new Seed(document);
    this.standIn = new StandIn(document);
    this.transport = new Transport(document, loop, this.playback, this.seed);
    this.played = new PlayedEffect(document, loop, this.transport, this.seed, this.standIn);
    this.camera = new PreviewCamera(document, loop, this.setup);
    this.bursts = new BurstTool(document, loop);
    this.assets = new PreviewAssets(document, loop);
    this.seen = { generation: document.generation, effect: document.expanded };
    this.framesNested = this.awaitsNested;
    followNested(document, assetFiles);
    document.subscribe(() => this.documentChanged());
    assetFiles.subscribe(() => this.assets.reload());
    loop.subscribe(() => this.changed());
    for (const store of [this.visibility, this.seed, this.standIn, this.view, this.path, this.setup])
      store.subscribe(() => loop.request());
  }

  get scene(): PreviewScene | undefined {
    return this.loop.scene;
  }

  /** The picture is behind what was asked for. */
  get busy(): boolean {
    return this.loop.busy || this.isCompiling || this.awaitsNested;
  }

  private get awaitsNested(): boolean {
    return !this.document.nesting.hasRead(this.document.effect);
  }

  get isCompiling(): boolean {
    return this.sides.some(({ wait }) => wait);
  }

  /** Why nothing can be shown. */
  get problem(): string | undefined {
    return this.loop.problem;
  }

  /** It is taken to be there until the scene can tell. */
  get hasRealGpu(): boolean {
    return !this.scene || isRealGpu(this.scene.device);
  }

  get isFlying(): boolean {
    return pathFor(this.path.values, this.played.effect, this.scene?.stage.scenery.carrier).path !== 'none';
  }

  get comparing(): boolean {
    return this.sides.length > 1;
  }

  start(): Promise<void> {
    return this.loop.start();
  }

  compare(comparing: boolean): void {
    if (comparing === this.comparing) return;
    this.sides = comparing ? [new Side('cpu'), new Side('gpu')] : [new Side()];
    this.loop.request();
  }

  private documentChanged(): void {
    const { generation, expanded: effect } = this.document;
    const { seen } = this;
    this.seen = { generation, effect };
    this.played.documentChanged(generation !== seen.generation);
    if (generation !== seen.generation) {
      this.transport.reset();
      this.loop.request({ load: true, frame: 'effect', seek: 0, bursts: [] });
      this.framesNested = this.awaitsNested;
    } else if (this.framesNested && !this.awaitsNested) {
      this.framesNested = false;
      this.loop.request({ frame: 'effect' });
    } else if (effect !== seen.effect) this.loop.request();
  }

  /** No frame waits for a compiler. Another is asked for when it has finished. */
  private followCompiling(): void {
    if (!this.isCompiling || this.compileWatch) return;
    this.changed();
    this.compileWatch = setInterval(() => {
      if (this.sides.some(({ isCompiling }) => isCompiling)) return;
      clearInterval(this.compileWatch);
      this.compileWatch = undefined;
      this.loop.request();
    }, compileWatchMilliseconds);
  }

  private async runFrame(scene: PreviewScene, requests: Requests): Promise<void> {
    const { sides, playback, played } = this;
    const { playing } = this.transport;
    const { size } = this.camera;
    const places = await played.placesOfCopies(scene.assets);
    if (requests.reload) scene.stage.scenery.forgetFiles();
    await scene.show(this.view.values, this.setup.values);
    const previewPath = pathFor(this.path.values, played.effect, scene.stage.scenery.carrier);
    await playback.run(scene, {
      ...this.transport.cue(requests),
      ...{ sides, places, effect: played.effect, previewPath, distance: played.detailDistance },
      standIn: this.standIn,
      world: scene.stage.world,
      isOvertaken: () => this.loop.pending?.seek !== undefined,
    });
    this.followCompiling();
    const { instances } = playback;
    const { hidden } = this.visibility;
    const all = sides.flatMap((side) => side.instances);
    for (const instance of all) instance.hiddenSystems = hidden;
    this.notices =
      this.comparing && !scene.hasWebGpu
        ? ['WebGPU is not available, so the GPU side runs on the CPU.']
        : instances.flatMap(({ notices }) => notices);
    this.notices = [...this.notices, ...scene.stage.scenery.faults];

    scene.resize(size.width, size.height, devicePixelRatio);
    if (requests.frame !== undefined) {
      const rim = requests.frame === 'effect' ? places.slice(-rimPlaces) : [];
      await scene.frame(this.standIn.effect, requests.frame, previewPath, rim);
    }
    if (requests.place) scene.stage.place(requests.place);
    // A still picture has no next frame to bring its textures and shaders.
    if (!playing) await scene.whenReady(sides.flatMap(({ wait, instances }) => (wait ? [] : instances)));
    const drawing = scene.draw(sides);
    this.lens.follow(scene.camera, size, playback.effectToWorld);
    await drawing;
    // Nor has it one to bring the GPU's last count, which is asked for only when the earlier ones are back.
    if (!playing) await scene.finishWork();
  }
}
