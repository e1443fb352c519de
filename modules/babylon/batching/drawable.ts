import { memoized } from '../../base/memoized';
import type { Stream } from '../../simulation/executor';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { DrawStyle } from '../../compiler/draw-style';
import { imagesOf } from '../../stack/material-images';
import { Batch } from '../batch';
import { type Ranked, rank } from '../draw-order';
import type { Layering } from '../layering';
import { ScenePasses } from '../passes/scene-passes';
import type { MaterialImages } from '../shading/images';
import type { TextureLibrary } from '../texture-library';
import type { Batcher } from './batcher';
import type { Sphere } from './screen-cells';
import { type Style, styleKey } from './style';

/** Past this many records, a draw call of their own costs less than copying them. */
const mostGathered = 20_000;

/** Where an instance is for the camera in hand, and how it is layered. Its systems share one. */
export type Presence = Sphere & Layering;

let made = 0;

const changesOf = memoized((textures: TextureLibrary) => {
  const changes = { count: 0 };
  textures.onChanged.add(() => changes.count++);
  return changes;
});

/** One stream of a system's records, its particles or its trails, as it waits to be drawn. */
export class Drawable implements Ranked {
  readonly serial = made++;
  alphaIndex = 0;
  distance = 0;
  /** Of its records, when it was queued. */
  count = 0;
  /** These three are there whenever `style` is. */
  records!: Stream;
  contents!: DrawStyle;
  images!: MaterialImages;
  style?: Style;
  /** Draws straight from a large stream. It then stays as long as the stream, whose buffer it has been lent. */
  own?: Batch;
  private readonly changes: { count: number };
  private readonly passes: ScenePasses;
  private isTrail = false;
  private changesSeen = -1;

  constructor(
    readonly simulation: SystemSimulation,
    readonly bounds: Presence,
    private readonly batcher: Batcher,
    private readonly textures: TextureLibrary,
  ) {
    this.changes = changesOf(textures);
    this.passes = ScenePasses.of(batcher.scene);
  }

  /** Whether its shaders are compiled, or it has nothing to draw with. */
  get ready(): boolean {
    return (this.own ?? this.style?.first)?.ready ?? true;
  }

  /** A listener may dispose of a system after it is queued. A CPU stream is then just empty. */
  get isStillThere(): boolean {
    return !!this.style && (this.style.capacity === Infinity || !this.simulation.isDisposed);
  }

  get isSortedForEachCamera(): boolean {
    const cameras = this.batcher.scene.activeCameras?.length ?? 1;
    return cameras > 1 && !!this.style && !this.isTrail && this.simulation.drawList.followsViewpoint;
  }

  /** Pass the same `contents` for as long as nothing in them changes. */
  take(records: Stream, contents: DrawStyle): void {
    if (records !== this.records) this.dropOwn();
    this.records = records;
    if (contents === this.contents && this.changesSeen === this.changes.count) return;
    this.contents = contents;
    this.isTrail = contents.isTrail;
    this.changesSeen = this.changes.count;
    const images = imagesOf(contents.images, this.textures);
    const { executor } = this.simulation;
    const capacity = executor.capacity(records.width);
    const style = images && this.batcher.useStyle(styleKey(contents, images, executor), contents, capacity);
    this.withdraw();
    if (!style) return;
    this.images = images;
    this.style = style;
  }

  /** Queues it for the camera in hand. Call it once the records are filled. */
  offer(): void {
    if (!this.style) return;
    this.count = this.records.bound;
    if (this.count === 0) return void (this.style.first || this.prime());
    this.chooseBatch();
    rank(this, this.simulation, this.isTrail, this.batcher.scene);
    this.batcher.queue(this);
  }

  /** Starts its shaders compiling before the first particle needs them. */
  prime(): void {
    if (!this.style) return;
    this.chooseBatch();
    (this.own ?? this.style.first ?? this.style.take()).prime(this);
  }

  /** It is not drawn until it takes other contents. */
  withdraw(): void {
    if (this.style) this.batcher.releaseStyle(this.style);
    this.style = undefined;
  }

  dispose(): void {
    this.withdraw();
    this.dropOwn();
  }

  private chooseBatch(): void {
    const { records } = this;
    if (this.isSortedForEachCamera) {
      // WebGPU draws when the frame ends, so each camera needs a copy in its own order.
      if (this.own) records.reclaim?.();
      this.dropOwn();
    } else if (records.bound > Math.min(mostGathered, this.passes.splatsFrom))
      this.own ??= new Batch(this.batcher.scene);
  }

  private dropOwn(): void {
    this.own?.dispose();
    this.own = undefined;
  }
}
