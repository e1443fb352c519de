import { lazy } from '../base/lazy';
import type { HeightField } from '../stack/height-field';
import type { HeightGrid } from './height-fields';

export const heightFieldCode = lazy(() => import('./height-fields'));

/** Makes ground for `setWorld` or `setSceneWorld` from a grid of heights. */
export async function createHeightField(grid: HeightGrid): Promise<HeightField> {
  return (await heightFieldCode.load()).createHeightField(grid);
}
