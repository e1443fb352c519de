import { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../base/memoized';
import type { DrawStyle } from '../compiler/draw-style';
import type { Draw, DrawCall } from '../runtime/draws/draw';
import type { Stream } from '../simulation/executor';
import type { Geometry } from '../stack/geometry';
import { ParticleMaterial } from './particle-material';
import { PassMesh } from './passes/pass-mesh';
import { ScenePasses } from './passes/scene-passes';
import type { MaterialImages } from './shading/images';
import { SplattingFeed } from './splatting/splatting-feed';

/** What goes with one stream. */
interface Binding {
  readonly records: Stream;
  readonly material: ParticleMaterial;
  readonly feed: SplattingFeed;
}

/** WebGPU has eight slots for vertex buffers, and each part of a record on the GPU takes one, so a geometry takes one too. */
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

const noNeeds = { depth: false, resolutionScale: 1, distorts: false };

/** The mesh and the material that issue one draw. */
export class ParticleMesh implements DrawCall {
  readonly mesh: PassMesh;
  private readonly passes: ScenePasses;
  private geometry?: Geometry;
  private vertices?: Buffer;
  private binding?: Binding;

  constructor(private readonly scene: Scene) {
    this.passes = ScenePasses.of(scene);
    this.mesh = new PassMesh('kunai particles', scene, () => this.passes.isDrawing(this.binding?.material.destination));
    // The material reads the scene's fog for itself.
    this.mesh.isVisible = this.mesh.applyFog = false;
  }

  get ready(): boolean {
    const { mesh, passes, binding } = this;
    return [mesh.isDisposed() || mesh.isReady(true), passes.ready, binding?.feed.ready ?? true].every(Boolean);
  }

  hide(): void {
    this.mesh.isVisible = false;
    if (!this.mesh.isDisposed()) this.passes.route(this.mesh, noNeeds);
  }

  prime(draw: Draw): void {
    this.mesh.isVisible = false;
    this.dress(draw);
    // Babylon picks the variant for instances by their count.
    this.mesh.forcedInstanceCount = 1;
    this.mesh.isReady(true);
  }

  /** Call it for each camera of each frame. */
  show(draw: Draw): void {
    this.mesh.isVisible = true;
    this.dress(draw);
  }

  dispose(): void {
    this.unbind();
    this.mesh.dispose();
    this.vertices?.dispose();
  }

  private dress({ records, style, images, variant, seconds, renderingGroupId }: Draw): void {
    const { mesh } = this;
    const binding = this.binding?.records === records ? this.binding : this.bind(records, style);
    mesh.renderingGroupId = renderingGroupId;
    const destination = this.passes.route(mesh, style.needs);
    mesh.name = style.system.name;
    this.takeGeometry(style.geometry);
    binding.material.apply({ mesh, style, images: images as MaterialImages, destination, seconds }, variant);
    binding.feed.update();
  }

  private takeGeometry(geometry: Geometry): void {
    if (geometry === this.geometry) return;
    const { floats, stride, parts } = interleaved(geometry);
    const vertices = new Buffer(this.scene.getEngine(), floats, false, stride);
    for (const { kind } of this.geometry ? interleaved(this.geometry).parts : []) this.mesh.removeVerticesData(kind);
    for (const { kind, offset, size } of parts)
      this.mesh.setVerticesBuffer(vertices.createVertexBuffer(kind, offset, size));
    this.vertices?.dispose();
    this.vertices = vertices;
    this.geometry = geometry;
    this.mesh.setIndices(geometry.indices);
  }

  private bind(records: Stream, style: DrawStyle): Binding {
    // The new material comes before the old one goes, or Babylon would make its default material for the moment between.
    const material = (this.mesh.material = new ParticleMaterial(this.scene, style));
    this.unbind();
    return (this.binding = { records, material, feed: new SplattingFeed(this.mesh, records, style.attributes) });
  }

  private unbind(): void {
    this.binding?.feed.dispose();
    this.binding?.material.dispose();
  }
}
