import type { Scene } from '@babylonjs/core/scene.js';
import type { Assets } from '../assets/assets';
import type { Viewpoint } from '../simulation/draw-list';
import { particleStyle, trailStyle } from '../compiler/draw-style';
import type { SystemSimulation } from '../simulation/system-simulation';
import { imagesOf, imageUsesOf } from '../stack/material-images';
import type { Batcher } from './batching/batcher';
import { Drawable, type Presence } from './batching/drawable';
import { zSignOf } from './locate';
import { ParticleLights } from './particle-lights';
import type { TextureLibrary } from './texture-library';
import { viewpointOf } from './viewpoint';

export interface Files {
  readonly textures: TextureLibrary;
  readonly assets?: Assets;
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

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly bounds: Presence,
    private readonly batcher: Batcher,
    private readonly files: Files,
  ) {
    this.particles = this.createDrawable();
    simulation.drawList.viewpoint = () => simulatedViewpoint(batcher.scene);
    imagesOf(imageUsesOf(simulation.system.material), files.textures);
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
    if (trails) (this.trails ??= this.createDrawable()).take(trails.segments, trailStyle(system));
    else this.trails?.dispose();
    const style = particleStyle(system, drawList.layout, this.files.assets);
    if (style) this.particles.take(drawList.records, style);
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
}
