import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { tableWidthBits } from '../../compiler/draw-shader';
import type { ValueTable } from '../../runtime/draws/value-table';
import { deviceOf, gpuTextureOf } from '../internals';

const width = 1 << tableWidthBits;

/** The batcher's table, as the shaders read it. It lasts while some draw does. */
export class TableTexture {
  texture?: RawTexture;
  private height = 0;
  private users = 0;

  constructor(
    private readonly scene: Scene,
    private readonly table: ValueTable,
  ) {}

  /** Call `release` once for each. */
  use(): void {
    if (this.users++ === 0) this.create();
  }

  release(): void {
    if (--this.users === 0) this.texture = void this.texture!.dispose();
  }

  upload(): void {
    const { floats, length } = this.table;
    const rows = Math.ceil(length / width);
    if (rows === 0 || !this.texture) return;
    if (rows > this.height) return this.create();
    const engine = this.scene.getEngine() as ThinEngine;
    const queue = deviceOf(engine)?.queue;
    // On WebGPU, Babylon would make and map a buffer for each upload.
    if (queue)
      return queue.writeTexture(
        { texture: gpuTextureOf(this.texture) },
        floats as Float32Array<ArrayBuffer>,
        { bytesPerRow: 16 * width },
        [width, rows],
      );
    engine.updateTextureData(
      this.texture.getInternalTexture()!,
      floats.subarray(0, 4 * width * rows),
      0,
      0,
      width,
      rows,
    );
  }

  private create(): void {
    const { floats } = this.table;
    const format = [Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT] as const;
    this.height = floats.length / (4 * width);
    this.texture?.dispose();
    this.texture = RawTexture.CreateRGBATexture(floats, width, this.height, this.scene, false, false, ...format);
    this.texture.name = 'kunai materials';
  }
}
