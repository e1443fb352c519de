import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawStyle } from '../compiler/draw-style';
import type { Stream } from '../simulation/executor';
import type { Geometry } from '../stack/geometry';
import type { Drawable } from './batching/drawable';
import { gather } from './batching/gather';
import { placeInDrawOrder } from './draw-order';
import { ParticleMaterial } from './particle-material';
import { PassMesh } from './passes/pass-mesh';
import { ScenePasses } from './passes/scene-passes';
import { SplattingFeed } from './splatting/splatting-feed';

/** What goes with one stream. */
interface Binding {
  readonly records: Stream;
  readonly material: ParticleMaterial;
  readonly feed: SplattingFeed;
}

const noNeeds = { depth: false, resolutionScale: 1, distorts: false };

/** One draw call: a piece of geometry, instanced over one system's records or over those gathered from many. */
export class Batch {
  private readonly mesh: PassMesh;
  private readonly passes: ScenePasses;
  private geometry?: Geometry;
  private binding?: Binding;
  private gathered?: Stream;

  constructor(private readonly scene: Scene) {
    this.passes = ScenePasses.of(scene);
    this.mesh = new PassMesh('kunai particles', scene, () => this.passes.isDrawing(this.binding?.material.destination));
    this.mesh.isVisible = false;
  }

  /** Whether its shaders are compiled. */
  get ready(): boolean {
    const { mesh, passes, binding } = this;
    return [mesh.isDisposed() || mesh.isReady(true), passes.ready, binding?.feed.ready ?? true].every(Boolean);
  }

  hide(): void {
    this.mesh.isVisible = false;
    if (!this.mesh.isDisposed()) this.passes.route(this.mesh, noNeeds);
  }

  /** Starts compiling, and shows nothing. */
  prime(drawable: Drawable): void {
    this.mesh.isVisible = false;
    this.dress(drawable, drawable.own === this ? drawable.records : this.streamFor(drawable));
    // Babylon picks the variant for instances by their count.
    this.mesh.forcedInstanceCount = 1;
    this.mesh.isReady(true);
  }

  /** Call it for each camera of each frame, once the records are filled. */
  show(drawable: Drawable, records: Stream): void {
    drawable.simulation.executor.submit();
    this.mesh.isVisible = true;
    this.dress(drawable, records);
    placeInDrawOrder(this.mesh, drawable, drawable.simulation);
  }

  /** Likewise for systems of one style. The first gives the place in the order of drawing. */
  showGathered(members: readonly Drawable[], count: number): void {
    const gathered = this.streamFor(members[0]);
    gathered.clear();
    const { executor } = members[0].simulation;
    for (let i = 0; i < count; i++) gather(members[i].records, gathered, executor);
    this.show(members[0], gathered);
  }

  dispose(): void {
    this.unbind();
    this.gathered?.dispose();
    this.mesh.dispose();
  }

  private streamFor({ simulation, records }: Drawable): Stream {
    return (this.gathered ??= simulation.executor.createStream('records', records.width));
  }

  private dress({ contents, images, simulation, style, bounds }: Drawable, records: Stream): void {
    const { mesh } = this;
    const { system, geometry, settings } = contents;
    const binding = this.binding?.records === records ? this.binding : this.bind(records, contents);
    mesh.renderingGroupId = bounds.renderingGroupId;
    const destination = this.passes.route(mesh, style!.needs);
    mesh.name = system.name;
    mesh.applyFog = settings.fog;
    this.takeGeometry(geometry);
    const { seconds } = simulation.drawList;
    binding.material.apply({ mesh, style: contents, images, destination, seconds }, style!);
    binding.feed.update();
  }

  private takeGeometry(geometry: Geometry): void {
    if (geometry === this.geometry) return;
    this.geometry = geometry;
    const { positions: position, uvs: uv, normals: normal, colors: color } = geometry;
    for (const [kind, data] of Object.entries({ position, uv, normal, color })) {
      if (data) this.mesh.setVerticesData(kind, data);
      else this.mesh.removeVerticesData(kind);
    }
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
