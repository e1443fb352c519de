import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Assets, Surface } from '../simulation/assets';
import type { Stream } from '../simulation/executor';
import type { SystemSimulation } from '../simulation/system-simulation';
import { placeInDrawOrder } from './draw-order';
import { InstanceFeed } from './instance-feed';
import { ParticleLights } from './particle-lights';
import { RendererMaterial } from './renderer-material';
import type { TextureLibrary } from './texture-library';
import { viewpointOf } from './viewpoint';

type Geometry = Pick<Surface, 'positions' | 'indices'> & Partial<Pick<Surface, 'uvs'>>;

const quad: Geometry = {
  positions: Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** What goes with one stream of draw records. */
interface Binding {
  readonly records: Stream;
  readonly material: RendererMaterial;
  readonly feed: InstanceFeed;
}

/** Draws one system: a quad or a model, instanced over its draw records, and its lights. */
export class SystemView {
  private readonly mesh: Mesh;
  private readonly lights: ParticleLights;
  private geometry?: Geometry;
  private binding?: Binding;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly scene: Scene,
    private readonly files: { readonly textures: TextureLibrary; readonly assets?: Assets },
  ) {
    const { name, material } = simulation.system;
    this.mesh = new Mesh(name, scene);
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSerialize = true;
    this.mesh.isPickable = this.mesh.isVisible = false;
    this.lights = new ParticleLights(name, scene);
    simulation.drawList.viewpoint = () => viewpointOf(scene);
    files.textures.get(material.texture);
  }

  /** Whether its shader is compiled, or it has nothing to draw. */
  get ready(): boolean {
    return this.lights.ready && (!this.mesh.isVisible || this.mesh.isReady(true));
  }

  hide(): void {
    this.mesh.isVisible = false;
    this.lights.darken();
  }

  /** Call it once the draw records are filled and submitted. */
  update(): void {
    const { mesh } = this;
    const { system, pose, drawList } = this.simulation;
    this.lights.update(drawList.lights, system.lights.maxLights);
    const sprite = this.files.textures.get(system.material.texture);
    const geometry = this.wantedGeometry();
    if (!sprite || !geometry) return void (mesh.isVisible = false);

    const { records, material, feed } = this.currentBinding();
    this.takeGeometry(geometry);
    material.applySystem(system, sprite);
    feed.update();
    placeInDrawOrder(mesh, pose, system.renderer);
    // Asking starts the shader compiling before the first particle needs it.
    if (records.bound === 0) mesh.isReady(true);
    mesh.isVisible = records.bound > 0;
  }

  dispose(): void {
    this.unbind();
    this.mesh.dispose();
    this.lights.dispose();
  }

  private wantedGeometry(): Geometry | undefined {
    const { renderMode, model } = this.simulation.system.renderer;
    if (renderMode === 'none') return undefined;
    if (renderMode !== 'mesh') return quad;
    return model === '' ? undefined : this.files.assets?.model(model)?.rest;
  }

  private takeGeometry(geometry: Geometry): void {
    if (geometry === this.geometry) return;
    this.geometry = geometry;
    this.mesh.setVerticesData('position', geometry.positions);
    if (geometry.uvs) this.mesh.setVerticesData('uv', geometry.uvs);
    this.mesh.setIndices(geometry.indices);
  }

  private currentBinding(): Binding {
    const { records, layout } = this.simulation.drawList;
    if (this.binding?.records === records) return this.binding;
    // The new material comes before the old one goes, or Babylon would make its default material for the moment between.
    const material = (this.mesh.material = new RendererMaterial(this.scene, layout));
    this.unbind();
    const attributes = layout.parts.map(({ name: kind, word, size }) =>
      kind === 'tint' ? { kind, word, size: 4, packed: true } : { kind, word, size },
    );
    return (this.binding = { records, material, feed: new InstanceFeed(this.mesh, records, attributes) });
  }

  private unbind(): void {
    this.binding?.feed.dispose();
    this.binding?.material.dispose();
  }
}
