/** All that only the shapes with a table need: meshes, textures and dissolving edges. */
export { feedEdge, sampleEdge } from './dissolve-edge';
export { feedTable } from './feed-table';
export { sampleMesh } from './mesh';
export { applyTexture } from './texture';
