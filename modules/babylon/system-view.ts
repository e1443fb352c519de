import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import type { Assets } from '../assets/assets';
import type { Viewpoint } from '../simulation/draw-list';
import type { DrawRecord } from '../compiler/draw-record';
import type { SystemSimulation } from '../simulation/system-simulation';
import type { BatchContents, Geometry } from './batch';
import type { Batcher } from './batching/batcher';
import { Drawable, type Presence } from './batching/drawable';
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
  /** Its system rests, and it has been updated since that began. */
  isBlank = false;
  lights?: ParticleLights;
  private trails?: Drawable;
  private readonly particles: Drawable;
  /** What `contents` were made from. */
  private system?: System;
  private layout?: DrawRecord;
  private contents?: BatchContents;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly bounds: Presence,
    private readonly batcher: Batcher,
    private readonly files: Files,
  ) {
    this.particles = this.createDrawable();
    simulation.drawList.viewpoint = () => simulatedViewpoint(batcher.scene);
    imagesOf(simulation.system.material, files.textures);
  }

  get ready(): boolean {
    return [this.lights, this.trails, this.particles].map((part) => part?.ready ?? true).every(Boolean);
  }

  get mostLights(): number {
    const { enabled, maxLights } = this.simulation.system.lights;
    return enabled ? maxLights : 0;
  }

  /** Call it once the draw records are filled. */
  update(frame: number): void {
    const { system, drawList, trails, executor, isResting } = this.simulation;
    if (this.isBlank && isResting) return;
    this.isBlank = isResting;
    if (drawList.lights) {
      (this.lights ??= new ParticleLights()).update(drawList.lights, system.lights.maxLights, frame);
      executor.submit();
    } else this.lights = undefined;
    if (trails) (this.trails ??= this.createDrawable()).take(trails.segments, trailContents(system));
    else this.trails?.dispose();
    this.updateContents(system, drawList.layout);
    if (this.contents) this.particles.take(drawList.records, this.contents);
    else this.particles.withdraw();
  }

  /** For a later camera of the same frame. */
  sortAgain(): void {
    if (this.particles.isSortedForEachCamera) this.simulation.drawList.sort();
  }

  offer(): void {
    this.trails?.offer();
    this.particles.offer();
  }

  prime(): void {
    this.trails?.prime();
    this.particles.prime();
  }

  dispose(): void {
    this.trails?.dispose();
    this.particles.dispose();
  }

  private createDrawable(): Drawable {
    return new Drawable(this.simulation, this.bounds, this.batcher, this.files.textures);
  }

  private updateContents(system: System, layout: DrawRecord): void {
    const isKnown = system === this.system && layout === this.layout;
    // A model can come or change at any time.
    if (isKnown && !layout.isMesh) return;
    this.system = system;
    this.layout = layout;
    const geometry = this.wantedGeometry(system);
    if (!isKnown || geometry !== this.contents?.geometry)
      this.contents = geometry && particleContents(system, layout, geometry);
  }

  private wantedGeometry(system: System): Geometry | undefined {
    const { renderMode, model } = system.renderer;
    if (renderMode === 'none') return undefined;
    if (renderMode !== 'mesh') return quadFor(system);
    return model === '' ? undefined : this.files.assets?.model(model)?.rest;
  }
}
