import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../memoized';
import type { System } from '../prefab/effect';
import type { Assets } from '../simulation/assets';
import type { Viewpoint } from '../simulation/draw-list';
import type { DrawRecord } from '../simulation/program/draw-record';
import type { SystemSimulation } from '../simulation/system-simulation';
import type { BatchContents, Geometry } from './batch';
import type { Batcher } from './batching/batcher';
import { Drawable } from './batching/drawable';
import type { Sphere } from './batching/screen-cells';
import { quadFor } from './cropping/quad-for';
import { zSignOf } from './locate';
import { particleFormat } from './particle-format';
import { ParticleLights } from './particle-lights';
import { imagesOf } from './shading/images';
import type { TextureLibrary } from './texture-library';
import { trailContents } from './trail-view';
import { viewpointOf } from './viewpoint';

export interface Files {
  readonly textures: TextureLibrary;
  readonly assets?: Assets;
}

const repeatsOf = memoized(({ uvs }: Geometry) =>
  [0, 1].map((axis) => !!uvs?.some((value, i) => i % 2 === axis && Math.abs(value - 0.5) > 0.501)),
);

function particleContents(system: System, layout: DrawRecord, geometry: Geometry): BatchContents {
  const format = { format: () => particleFormat(layout), formatKey: layout.format };
  return { ...format, system, isTrail: false, geometry, settings: system.material, repeats: repeatsOf(geometry) };
}

function simulatedViewpoint(scene: Scene): Viewpoint {
  const viewpoint = viewpointOf(scene) as Record<keyof Viewpoint, Float32Array>;
  viewpoint.position[2] *= zSignOf(scene);
  viewpoint.forward[2] *= zSignOf(scene);
  return viewpoint;
}

/** What one system shows: a quad or a model for each draw record, its trails, and its lights. */
export class SystemView {
  readonly lights = new ParticleLights();
  private readonly trails: Drawable;
  private readonly particles: Drawable;
  private known?: { readonly system: System; readonly layout: DrawRecord; readonly contents: BatchContents };

  constructor(
    private readonly simulation: SystemSimulation,
    bounds: Sphere,
    batcher: Batcher,
    private readonly files: Files,
  ) {
    this.trails = new Drawable(simulation, bounds, batcher, files.textures);
    this.particles = new Drawable(simulation, bounds, batcher, files.textures);
    simulation.drawList.viewpoint = () => simulatedViewpoint(batcher.scene);
    imagesOf(simulation.system.material, files.textures);
  }

  get ready(): boolean {
    return [this.lights.ready, this.trails.ready, this.particles.ready].every(Boolean);
  }

  /** Call it once the draw records are filled. */
  update(frame: number): void {
    const { system, drawList, trails, executor } = this.simulation;
    this.lights.update(drawList.lights, system.lights.maxLights, frame);
    if (this.lights.shines) executor.submit();
    if (trails) this.trails.take(trails.segments, trailContents(system));
    else this.trails.dispose();
    const contents = this.wantedContents(system, drawList.layout);
    if (contents) this.particles.take(drawList.records, contents);
    else this.particles.withdraw();
  }

  /** For a later camera of the same frame. */
  sortAgain(): void {
    if (this.particles.isSortedForEachCamera) this.simulation.drawList.sort();
  }

  offer(): void {
    this.trails.offer();
    this.particles.offer();
  }

  prime(): void {
    this.trails.prime();
    this.particles.prime();
  }

  dispose(): void {
    this.trails.dispose();
    this.particles.dispose();
  }

  private wantedContents(system: System, layout: DrawRecord): BatchContents | undefined {
    const { renderMode, model } = system.renderer;
    const { known } = this;
    const isKnown = known?.system === system && known.layout === layout;
    if (isKnown && renderMode !== 'mesh') return known.contents;
    if (renderMode === 'none' || (renderMode === 'mesh' && model === '')) return undefined;
    const geometry = renderMode === 'mesh' ? this.files.assets?.model(model)?.rest : quadFor(system);
    if (!geometry) return undefined;
    if (!isKnown || known.contents.geometry !== geometry)
      this.known = { system, layout, contents: particleContents(system, layout, geometry) };
    return this.known!.contents;
  }
}
