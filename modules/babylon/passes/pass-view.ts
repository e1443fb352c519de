import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { RenderingManager } from '@babylonjs/core/Rendering/renderingManager.js';
import type { PassMesh } from './pass-mesh';

/** What the passes know of the view that is being drawn. */
export interface PassView {
  /** In the order of drawing. */
  readonly meshes: PassMesh[];
  readonly manager: RenderingManager;
  /** Puts it in its rendering group until the view is left. */
  lend(part: SubMesh): void;
  drawGroup(id: number): void;
}
