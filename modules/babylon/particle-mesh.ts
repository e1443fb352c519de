import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../shaders/particle/shading';
import { lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import type { Draw, DrawCall } from '../runtime/draws/draw';
import type { Geometry } from '../stack/geometry';
import { type Feed, feedOf } from './feeds/feed';
import { ParticleMaterial } from './particle-material';
import { PassMesh } from './passes/pass-mesh';
import { ScenePasses } from './passes/scene-passes';
import type { MeshDraw } from './shading/mesh-draw';
import type { TableTexture } from './shading/table-texture';

export const splattingCode = lazy(() => import('./splatting/splatting-feed'));

/** WebGPU has eight slots for vertex buffers, and each four words of a record on the GPU takes one, so a geometry takes one too. */
const interleaved = memoized(({ positions: position, uvs: uv, normals: normal, colors: color }: Geometry) => {
  const count = position.length / 3;
  const arrays = Object.entries({ position, uv, normal, color }).flatMap(([kind, array]) =>
    array ? { kind, array } : [],
  );
  const stride = arrays.reduce((floats, { array }) => floats + array.length / count, 0);
  const floats = new Float32Array(stride * count);
  let end = 0;
  const parts = arrays.map(({ kind, array }) => {
    const [offset, size] = [end, array.length / count];
    array.forEach((value, i) => (floats[Math.floor(i / size) * stride + offset + (i % size)] = value));
    end += size;
    return { kind, offset, size };
  });
  return { floats, stride, parts };
});

/** The mesh and the material that issue one draw. */
export class ParticleMesh implements DrawCall, MeshDraw {
  readonly mesh: PassMesh;
  destination: Destination = 'scene';
  private hasBeenReady = false;
  private readonly passes: ScenePasses;
  private readonly vertices: Buffer;
  private readonly material: ParticleMaterial;
  private readonly feed: Feed;

  constructor(
    scene: Scene,
    readonly draw: Omit<Draw, 'call'>,
    readonly table: TableTexture,
  ) {
    this.passes = ScenePasses.of(scene);
    const mesh = (this.mesh = new PassMesh('kunai particles', scene, () => this.prepare()));
    mesh.material = this.material = new ParticleMaterial(this);
    const { floats, stride, parts } = interleaved(draw.geometry);
    this.vertices = new Buffer(scene.getEngine(), floats, false, stride);
    for (const { kind, offset, size } of parts)
      mesh.setVerticesBuffer(this.vertices.createVertexBuffer(kind, offset, size));
    mesh.setIndices(draw.geometry.indices);
    // Only a system that is drawn alone is splatted.
    const splatting = draw.values && splattingCode.loaded;
    this.feed = splatting
      ? new splatting.SplattingFeed(mesh, draw.records)
      : feedOf(mesh, draw.records, draw.shader.wordsRead);
    table.use();
  }

  get ready(): boolean {
    const { mesh, passes, feed } = this;
    if (mesh.isDisposed()) return true;
    // The splats' quad has its pipeline made with the mesh's.
    const hasSplats = feed.ready ?? true;
    return [hasSplats, mesh.isReady(true), passes.ready].every(Boolean) && this.material.hasPipelines;
  }

  get screenQuads(): Mesh[] {
    return this.feed.screenQuads ?? [];
  }

  expect(words: number): void {
    this.feed.expect?.(words);
  }

  prime(): void {
    this.dress();
    // Babylon picks the variant for instances by their count.
    this.mesh.forcedInstanceCount = 1;
    this.mesh.isReady(true);
  }

  /** Call it for each view that has it. Says whether it can be drawn. */
  show(): boolean {
    const { mesh, draw } = this;
    if (mesh.isDisposed()) return false;
    // Its passes are not run before they have been compiled either.
    if (!this.hasBeenReady) this.prime();
    if (!(this.hasBeenReady ||= mesh.isReady(true))) return false;
    mesh.hasOtherTextures = draw.hasOtherImages && draw.shader.slots > 2;
    this.dress();
    return true;
  }

  dispose(): void {
    this.feed.dispose();
    this.mesh.dispose();
    this.material.dispose();
    this.vertices.dispose();
    this.table.release();
  }

  private prepare(): boolean {
    const { depth } = this.draw.needs;
    const readsDepth = this.destination === 'scene' && (depth || !!this.feed.isSplatting);
    return !readsDepth || this.passes.extra!.readDepth(this.mesh.renderingGroupId, depth);
  }

  private dress(): void {
    const { mesh, draw } = this;
    mesh.name = draw.name;
    mesh.renderingGroupId = draw.renderingGroupId;
    this.destination = this.passes.route(draw);
    this.material.setBlending();
    this.feed.update();
  }
}
