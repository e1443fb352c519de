/** Keeps a system's table in step with its model, its animation and its texture. */
import { findClip, type Pixels, type Surface, timeInClip } from '../../assets/assets';
import type { FeedContext } from '../module';
import { isMesh, type ShapeValues } from './fields';
import { tableOf } from './table';
import { header } from './table-layout';

/** Stands in for a model that is not there: births leave the origin along +Z. */
const point: Surface = {
  positions: new Float32Array(3),
  normals: Float32Array.of(0, 0, 1),
  uvs: Float32Array.of(0.5, 0.5),
  colors: Float32Array.of(1, 1, 1, 1),
  indices: new Uint32Array(3),
};

/** Stands in for a texture that is not there: it tints and clips nothing. */
const white: Pixels = { width: 1, height: 1, texels: Uint32Array.of(0xffffffff) };

export function feedTable(shape: ShapeValues, host: FeedContext): void {
  const pixels = shape.useTexture ? host.assets?.pixels(shape.texture) : undefined;
  const ofGame = isMesh(shape.shapeType) && host.gameSurface;
  if (ofGame) {
    const table = tableOf(ofGame.surface, shape.meshShapeType, pixels ?? white);
    table.follow(ofGame, ofGame.pose());
    table.words[header.isInWorld] = 1;
    return host.setTable(table.words);
  }
  const model = isMesh(shape.shapeType) ? host.assets?.model(shape.mesh) : undefined;
  const clip = model && shape.shapeType === 'skinnedMeshRenderer' ? findClip(model, shape.animation) : undefined;
  const seconds = clip ? timeInClip(clip, shape, host.time) : 0;
  const table = tableOf(clip?.poseAt(seconds) ?? model?.rest ?? point, shape.meshShapeType, pixels ?? white);
  if (clip) table.follow(clip, seconds);
  host.setTable(table.words);
}
