import type { BlendState } from '../../../shaders/particle/features/base';
import type { DrawShader } from '../../compiler/draw-shader';
import type { DrawStyle } from '../../compiler/draw-style';
import type { Executor, Stream } from '../../simulation/executor';
import { farFaceCode } from '../../stack/features/far-faces';
import { type Geometry, octagon } from '../../stack/geometry';
import type { Adapter } from '../adapter';
import type { BoundImage, Draw, DrawCall } from './draw';
import { ValueTable } from './value-table';

/** A draw that is reused from frame to frame, with a stream for its systems to write their records in. */
export class Batch implements Draw {
  name = '';
  order = 0;
  distance = 0;
  renderingGroupId = 0;
  firstRow = 0;
  mostToSplat = 0;
  hasOtherImages = false;
  readonly images: BoundImage[] = [];
  readonly emitter = new Float64Array(3);
  readonly needs: { depth: boolean; readonly resolutionScale: number; readonly distorts: boolean };
  readonly geometry: Geometry;
  readonly blendState: BlendState;
  readonly records: Stream;
  readonly values: ValueTable | undefined;
  readonly call: DrawCall;

  constructor(
    readonly shader: DrawShader,
    { geometry, blendState, needs, record }: DrawStyle,
    executor: Executor,
    adapter: Adapter,
  ) {
    this.needs = { depth: false, resolutionScale: needs.resolutionScale, distorts: needs.distorts };
    const has = (feature: string): boolean => shader.layout.choices.some(({ name }) => name === feature);
    this.geometry = has('crop') ? octagon : has('farFaces') ? farFaceCode.code.twice(geometry) : geometry;
    this.blendState = blendState;
    this.records = executor.createStream('records', shader.words);
    this.values = record.isShared ? undefined : new ValueTable(shader.uniformRows);
    this.call = adapter.createDrawCall(this);
  }

  /** `image` stands in until it is filled. */
  prime(needsDepth: boolean, image: BoundImage, mostToSplat: number): void {
    this.mostToSplat = mostToSplat;
    this.images[0] ??= image;
    this.needs.depth = needsDepth;
    this.call.prime();
  }

  dispose(): void {
    this.call.dispose();
    this.records.dispose();
  }
}
