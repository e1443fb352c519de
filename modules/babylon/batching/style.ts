import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import type { System } from '../../format/effect';
import { isFileReference } from '../../format/references';
import type { Executor } from '../../simulation/executor';
import { dissolves, type MaterialSettings } from '../../stack/material-fields';
import { Batch, type BatchContents } from '../batch';
import type { Needs } from '../passes/scene-passes';
import { inUse } from '../shading/feature';
import type { MaterialImages } from '../shading/images';

let objectsNamed = 0;
const idOf = memoized<object, number>(() => objectsNamed++);

/** What the shaders read of a system, apart from its material. Which cell of a sheet shows is in the records. */
function shapingOf(
  { renderer, textureSheetAnimation: sheet }: System,
  { flipbookBlending }: MaterialSettings,
): unknown[] {
  const run = flipbookBlending && [sheet.animation, sheet.timeMode, sheet.cycleCount, sheet.startFrame !== 0];
  const tiles = sheet.enabled && [sheet.numTilesX, sheet.numTilesY, run];
  return [renderer.pivot, renderer.minParticleSize, renderer.maxParticleSize, tiles];
}

/** Equal for contents that one draw call can show. */
export function styleKey(contents: BatchContents, images: MaterialImages, executor: Executor): string {
  const { formatKey, geometry, system, settings, repeats } = contents;
  // Each prefab paints the built-in textures for itself.
  const sprite = isFileReference(settings.texture) ? idOf(images.sprite) : settings.texture;
  const shading = { ...settings, dissolve: dissolves(settings) && { ...settings.dissolve, amount: 0 } };
  const others = [images.noise, images.normals, geometry, executor].map((part) => part && idOf(part));
  return JSON.stringify([formatKey, sprite, others, shading, repeats, shapingOf(system, settings)]);
}

/** One way of drawing records, with the batches that the systems drawn so take turns in. */
export class Style {
  users = 0;
  /** Additive things look the same in any order among themselves, and opaque ones in any order at all. */
  readonly isAdditive: boolean;
  readonly isOpaque: boolean;
  /** Its picture moves with the clock of the system. */
  readonly isTimed: boolean;
  readonly isLit: boolean;
  readonly needs: Needs;
  private readonly batches: Batch[] = [];
  private taken = 0;
  private mostTaken = 0;

  constructor(
    readonly key: string,
    settings: MaterialSettings,
    /** The most records that one stream can hold. */
    readonly capacity: number,
    private readonly scene: Scene,
  ) {
    this.isAdditive = settings.blend === 'additive' && settings.resolutionScale === 1;
    this.isOpaque = settings.blend === 'opaque';
    this.isTimed = settings.blend === 'distortion' || settings.scroll.some((speed) => speed !== 0);
    this.isLit = inUse(settings, 'lit');
    this.needs = {
      depth: inUse(settings, 'softDistance') > 0,
      resolutionScale: inUse(settings, 'resolutionScale'),
      distorts: settings.blend === 'distortion',
    };
  }

  get first(): Batch | undefined {
    return this.batches[0];
  }

  /** One that nothing else has used in this frame, for any camera. */
  take(): Batch {
    return (this.batches[this.taken++] ??= new Batch(this.scene));
  }

  beginFrame(): void {
    this.mostTaken = Math.max(this.mostTaken, this.taken);
    this.taken = 0;
  }

  /** Frees the batches that have not been needed since the last call. */
  trim(): void {
    for (const batch of this.batches.splice(Math.max(this.mostTaken, 1))) batch.dispose();
    this.mostTaken = 0;
  }

  dispose(): void {
    for (const batch of this.batches.splice(0)) batch.dispose();
  }
}
