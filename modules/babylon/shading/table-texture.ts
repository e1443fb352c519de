import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { tableWidth as width } from '../../compiler/draw-shader';
import type { ValueTable } from '../../runtime/draws/value-table';

/** The batcher's table, as the shaders read it. It lasts while some draw does. */
export class TableTexture {
  texture?: RawTexture;
  /** What the texture holds. */
  private held = new Float32Array(0);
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
    const { held, texture } = this;
    if (!texture) return;
    if (held.length < floats.length) return this.create();
    let same = 0;
    while (same < 4 * length && floats[same] === held[same]) same++;
    if (same === 4 * length) return;
    const rows = Math.ceil(length / width);
    const changed = floats.subarray(0, 4 * width * rows);
    held.set(changed);
    (this.scene.getEngine() as ThinEngine).updateTextureData(texture.getInternalTexture()!, changed, 0, 0, width, rows);
  }

  private create(): void {
    const held = (this.held = this.table.floats.slice());
    const format = [Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT] as const;
    this.texture?.dispose();
    this.texture = RawTexture.CreateRGBATexture(
      held,
      width,
      held.length / (4 * width),
      this.scene,
      false,
      false,
      ...format,
    );
    this.texture.name = 'kunai materials';
  }
}
