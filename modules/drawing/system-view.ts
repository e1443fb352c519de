import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../memoized';
import type { Assets } from '../simulation/assets';
import type { SystemSimulation } from '../simulation/system-simulation';
import { Batch, type Geometry } from './batch';
import { quadFor } from './cropping/quad-for';
import { particleFormat } from './particle-format';
import { ParticleLights } from './particle-lights';
import { imagesOf } from './shading/images';
import type { TextureLibrary } from './texture-library';
import { viewpointOf } from './viewpoint';

const repeatsOf = memoized(({ uvs }: Geometry) =>
  [0, 1].map((axis) => !!uvs?.some((value, i) => i % 2 === axis && Math.abs(value - 0.5) > 0.501)),
);

/** Draws one system: a quad or a model, instanced over its draw records, and its lights. */
export class SystemView {
  private readonly batch: Batch;
  private readonly lights: ParticleLights;

  constructor(
    private readonly simulation: SystemSimulation,
    scene: Scene,
    private readonly files: { readonly textures: TextureLibrary; readonly assets?: Assets },
  ) {
    this.batch = new Batch('particles', simulation, scene, files.textures);
    this.lights = new ParticleLights(simulation.system.name, scene);
    simulation.drawList.viewpoint = () => viewpointOf(scene);
    imagesOf(simulation.system.material, files.textures);
  }

  get ready(): boolean {
    return this.lights.ready && this.batch.ready;
  }

  hide(): void {
    this.batch.hide();
    this.lights.hide();
  }

  /** Call it once the draw records are filled and submitted. */
  update(): void {
    const { system, drawList } = this.simulation;
    this.lights.update(drawList.lights, system.lights.maxLights);
    const geometry = this.wantedGeometry();
    if (!geometry) return this.batch.hide();
    const { records, layout } = drawList;
    this.batch.update({
      records,
      format: () => particleFormat(layout),
      geometry,
      settings: system.material,
      repeats: repeatsOf(geometry),
    });
  }

  dispose(): void {
    this.batch.dispose();
    this.lights.dispose();
  }

  private wantedGeometry(): Geometry | undefined {
    const { renderMode, model } = this.simulation.system.renderer;
    if (renderMode === 'none') return undefined;
    if (renderMode !== 'mesh') return quadFor(this.simulation.system);
    return model === '' ? undefined : this.files.assets?.model(model)?.rest;
  }
}
