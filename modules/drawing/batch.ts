import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Surface } from '../simulation/assets';
import type { Stream } from '../simulation/executor';
import type { SystemSimulation } from '../simulation/system-simulation';
import type { MaterialSettings } from '../stack/material-fields';
import { placeInDrawOrder } from './draw-order';
import type { InstanceAttribute } from './instance-feed';
import { ParticleMaterial } from './particle-material';
import { ScenePasses } from './passes/scene-passes';
import { type Feature, inUse } from './shading/feature';
import { imagesOf } from './shading/images';
import { SplattingFeed } from './splatting/splatting-feed';
import type { TextureLibrary } from './texture-library';

export type Geometry = Pick<Surface, 'positions' | 'indices'> & Partial<Surface>;

export const quad: Geometry = {
  positions: Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** How a stream's records become geometry. */
export interface BatchFormat {
  readonly features: readonly Feature[];
  readonly vertexAttributes: readonly string[];
  readonly instanceAttributes: readonly InstanceAttribute[];
}

export interface BatchContents {
  readonly records: Stream;
  /** Is asked only for a new stream. */
  readonly format: () => BatchFormat;
  readonly geometry: Geometry;
  readonly settings: MaterialSettings;
  readonly repeats: readonly boolean[];
}

/** What goes with one stream. */
interface Binding {
  readonly records: Stream;
  readonly material: ParticleMaterial;
  readonly feed: SplattingFeed;
}

/** One draw call: a piece of geometry, instanced over a stream of a system's records. */
export class Batch {
  private readonly mesh: Mesh;
  private readonly passes: ScenePasses;
  private geometry?: Geometry;
  private binding?: Binding;

  constructor(
    private readonly kind: 'particles' | 'trails',
    private readonly simulation: SystemSimulation,
    private readonly scene: Scene,
    private readonly textures: TextureLibrary,
  ) {
    const { name } = simulation.system;
    this.mesh = new Mesh(kind === 'trails' ? `${name} trails` : name, scene);
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSerialize = true;
    this.mesh.isPickable = this.mesh.isVisible = false;
    this.passes = ScenePasses.of(scene);
  }

  /** Whether its shaders are compiled, or it has nothing to draw. */
  get ready(): boolean {
    return [!this.mesh.isVisible || this.mesh.isReady(true), this.passes.ready, this.binding?.feed.ready ?? true].every(
      Boolean,
    );
  }

  hide(): void {
    this.mesh.isVisible = false;
  }

  /** Call it in each frame, once the records are filled and submitted. */
  update({ records, format, geometry, settings, repeats }: BatchContents): void {
    const { mesh } = this;
    const { system, pose, drawList } = this.simulation;
    const images = imagesOf(settings, this.textures);
    if (!images) return this.hide();

    const binding = this.binding?.records === records ? this.binding : this.bind(records, format());
    mesh.isVisible = records.bound > 0;
    const destination = this.passes.route(mesh, {
      depth: inUse(settings, 'softDistance') > 0,
      resolutionScale: inUse(settings, 'resolutionScale'),
      distorts: settings.blend === 'distortion',
    });
    mesh.applyFog = settings.fog;
    this.takeGeometry(geometry);
    binding.material.apply({ mesh, system, settings, images, destination, seconds: drawList.seconds, repeats });
    binding.feed.update();
    placeInDrawOrder(mesh, pose, system.renderer, this.kind === 'trails');
    // Asking starts the shader compiling before the first particle needs it.
    if (!mesh.isVisible) mesh.isReady(true);
  }

  dispose(): void {
    this.unbind();
    this.mesh.dispose();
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

  private bind(records: Stream, { features, vertexAttributes, instanceAttributes }: BatchFormat): Binding {
    const attributes = [...vertexAttributes, ...instanceAttributes.map(({ kind }) => kind)];
    // The new material comes before the old one goes, or Babylon would make its default material for the moment between.
    const material = (this.mesh.material = new ParticleMaterial(this.scene, { features, attributes }));
    this.unbind();
    return (this.binding = { records, material, feed: new SplattingFeed(this.mesh, records, instanceAttributes) });
  }

  private unbind(): void {
    this.binding?.feed.dispose();
    this.binding?.material.dispose();
  }
}
