import { particleStyle, trailStyle } from '../../compiler/draw-style';
import type { SystemSimulation } from '../../simulation/system-simulation';
import { drawnImagesOf } from '../../format/asset-uses';
import type { Camera } from '../camera';
import { type Bounds, Drawable } from '../draws/drawable';
import { ParticleLights } from '../lights/particle-lights';
import type { EffectFiles } from '../prefab/effect-files';
import type { SceneEffects } from '../scene-effects';

/** What one system shows: a quad or a model for each draw record, its trails, and its lights. */
export class SystemView {
  /** Its system rests, and it has been updated since that began. */
  isBlank = false;
  private lights?: ParticleLights;
  private trails?: Drawable;
  private readonly particles: Drawable;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly bounds: Bounds,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
  ) {
    this.particles = this.createDrawable();
    simulation.drawList.viewpoint = () => effects.viewpoint;
    // Its images need not wait for its model.
    for (const { reference, reading } of drawnImagesOf(simulation.system)) files.textures.get(reference, reading);
  }

  get ready(): boolean {
    return [this.lights, this.trails, this.particles].map((part) => part?.ready ?? true).every(Boolean);
  }

  get mostLights(): number {
    const { enabled, maxLights } = this.simulation.system.lights;
    return enabled ? maxLights : 0;
  }

  /** Call it once the draw records are filled. */
  update(): void {
    const { system, drawList, trails, executor, isResting } = this.simulation;
    if (this.isBlank && isResting) return;
    this.isBlank = isResting;
    if (drawList.lights) {
      (this.lights ??= new ParticleLights()).update(drawList.lights, system.lights.maxLights, this.effects.frames);
      executor.submit();
    } else this.lights = undefined;
    if (trails) (this.trails ??= this.createDrawable()).take(trails.segments, trailStyle(system));
    else this.trails?.dispose();
    const style = particleStyle(system, drawList.layout, this.files.assets);
    if (style) this.particles.take(drawList.records, style);
    else this.particles.withdraw();
  }

  /** For a later camera of the same frame. */
  sortAgain(camera: Camera): void {
    if (!this.particles.isSortedFor(camera)) return;
    this.simulation.prepareToDraw();
    this.simulation.drawList.sort();
  }

  offer(camera: Camera): void {
    const { batcher } = this.effects;
    if (this.trails) batcher.offer(this.trails, camera);
    batcher.offer(this.particles, camera);
    this.offerLights();
  }

  offerLights(): void {
    this.lights?.offerTo(this.effects.lights, this.effects.viewpoint.position);
  }

  prime(camera: Camera): void {
    this.trails?.prime(camera);
    this.particles.prime(camera);
  }

  dispose(): void {
    this.trails?.dispose();
    this.particles.dispose();
  }

  private createDrawable(): Drawable {
    return new Drawable(this.simulation, this.bounds, this.effects.batcher.pools, this.files.textures);
  }
}
