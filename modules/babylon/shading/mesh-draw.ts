import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Destination } from '../../../shaders/particle/shading';
import type { Draw } from '../../runtime/draws/draw';
import type { TableTexture } from './table-texture';

export interface MeshDraw {
  readonly mesh: Mesh;
  readonly draw: Omit<Draw, 'call'>;
  readonly table: TableTexture;
  readonly destination: Destination;
  /** Its splats' quad, which also means that it needs the depth buffer. */
  readonly screenQuads: readonly Mesh[];
}
