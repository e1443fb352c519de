import type { Pose } from '../../base/pose';
import { ownRecordOf, sharedRecordOf } from '../../compiler/draw-record';
import { type DrawStyle, particleStyle } from '../../compiler/draw-style';
import { drawnImagesOf } from '../../format/drawn-images';
import { beamCode } from '../../simulation/beam-code';
import { ringPieceCode, sortCode } from '../../simulation/draw-list';
import type { SystemSimulation } from '../../simulation/system-simulation';
import { trailCode } from '../../simulation/trail-code';
import type { Geometry } from '../../stack/geometry';
import {
  drawsBeams,
  drawsModel,
  drawsRingPieces,
  isProjected,
  renderModeOf,
} from '../../stack/render-modes/render-modes';
import type { Camera } from '../camera';
import type { PooledAppearance } from '../draws/batch-pool';
import { type Bounds, Drawable } from '../draws/drawable';
import type { ParticleLights } from '../lights/particle-lights';
import { boundColorCode, lightCode } from '../needed-code';
import type { EffectFiles } from '../prefab/effect-files';
import type { SceneEffects } from '../scene-effects';
import type { BoundColors } from './bound-colors';

/** In metres: enough to put trails under their own particles. */
const trailsBehind = 1e-4;
/** Likewise, to put decals under all other transparent things of their order, where they also join one draw. */
const decalsBehind = 1e5;

/** The system of an instance that was last queued, and how far it is from the camera. Most lie where the one before does. */
export class Measured {
  pose: Pose | undefined = undefined;
  distance = 0.5;
}

/** What one system shows: a quad, a model or a beam for each particle, its trails, and its lights. */
export class SystemView {
  /** What its drawables were last worked out from. */
  private plan: SystemSimulation['plan'] | undefined = undefined;
  private texturesVersion = -1;
  private geometry: Geometry | undefined = undefined;
  private drawsModel = false;
  private fudge = 0;
  private colors: BoundColors | undefined = undefined;
  private lights: ParticleLights | undefined = undefined;
  private trails: Drawable | undefined = undefined;
  private readonly particles: Drawable;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly bounds: Bounds,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
  ) {
    this.particles = new Drawable(simulation, bounds, false);
    // Its images need not wait for its model or its kernels.
    for (const { reference, reading } of drawnImagesOf(simulation.system)) files.textures.get(reference, reading);
  }

  /** Whether its shaders are compiled, or it has nothing to draw with. */
  get ready(): boolean {
    this.effects.batcher.appearances.update();
    return [this.lights, ...this.appearances.map(({ pool }) => pool)].map((part) => part?.ready ?? true).every(Boolean);
  }

  get mostLights(): number {
    const { enabled, maxLights } = this.simulation.system.lights;
    return enabled ? maxLights : 0;
  }

  /** See `prefetched`. */
  prefetch(): number {
    return this.particles.serial;
  }

  queueDraws(camera: Camera, measured: Measured): void {
    const { simulation, particles, effects } = this;
    this.update();
    const { trails } = this;
    if (this.lights) {
      this.offerLights();
      effects.batcher.submitAtEnd(simulation.executor);
    }
    if (particles.count === 0 && !trails?.count) return;
    const { poseInEffect } = simulation.plan;
    if (measured.pose === undefined || !poseInEffect.liesAt(measured.pose)) camera.measure(measured, simulation.place);
    measured.pose = poseInEffect;
    particles.distance = measured.distance + this.fudge;
    if (particles.count > 0) effects.batcher.queue(particles);
    if (!trails?.count) return;
    trails.distance = particles.distance + trailsBehind;
    effects.batcher.queue(trails);
  }

  offerLights(): void {
    const { lights, viewpoint } = this.effects;
    if (lights) this.lights?.offerTo(lights, viewpoint.position);
  }

  /** Asks for its shaders, which start compiling with the next frame or `ready`. */
  prime(): void {
    this.update();
    for (const { pool } of this.appearances) this.effects.batcher.appearances.unsettle(pool);
  }

  dispose(): void {
    this.dress(this.particles);
    if (this.trails) this.dress(this.trails);
    this.lights?.dispose();
    this.particles.sort?.dispose();
    this.particles.pieces?.dispose();
  }

  private get appearances(): PooledAppearance[] {
    return [this.particles, this.trails].flatMap((each) => [each?.shared ?? [], each?.alone ?? []].flat());
  }

  private get geometryNow(): Geometry | undefined {
    const { system } = this.simulation;
    return renderModeOf(system).geometry(system.renderer, this.files.assets);
  }

  private update(): void {
    const { simulation } = this;
    const { plan, trails } = simulation;
    const isSame =
      plan === this.plan && !trails === !this.trails && this.files.textures.version === this.texturesVersion;
    if (!isSame || this.colors?.haveChanged() || (this.drawsModel && this.geometryNow !== this.geometry))
      this.followEdits();
    this.particles.count = this.particles.mostRecords;
    if (this.trails) this.trails.count = this.trails.mostRecords;
    this.lights?.update(this.effects.frames);
  }

  private followEdits(): void {
    const { simulation, particles, files } = this;
    const { program, plan, trails } = simulation;
    if (plan !== this.plan) this.colors = boundColorCode.loaded?.BoundColors.of(simulation);
    const { system } = this.colors ?? simulation;
    this.plan = plan;
    this.texturesVersion = files.textures.version;
    this.drawsModel = drawsModel(system);
    this.fudge = system.renderer.sortingFudge + (isProjected(system) ? decalsBehind : 0);
    const geometry = (this.geometry = this.geometryNow);
    if (particles.sort?.program !== program) particles.sort = void particles.sort?.dispose();
    if (system.renderer.sortMode !== 'none') particles.sort ??= new sortCode.code.ParticleSort(simulation);
    const isInPieces = drawsBeams(system) || drawsRingPieces(system);
    if (particles.pieces?.program !== program || !isInPieces) particles.pieces = void particles.pieces?.dispose();
    if (drawsBeams(system)) {
      particles.pieces ??= new beamCode.code.Beams(simulation);
      this.dress(particles, () => beamCode.code.beamStyle(program, system));
    } else if (isInPieces) {
      particles.pieces ??= new ringPieceCode.code.RingPieces(simulation);
      this.dress(particles, () => ringPieceCode.code.styleOfPieces(program, system));
    } else
      this.dress(
        particles,
        geometry &&
          ((isShared) =>
            particleStyle(
              system,
              isShared
                ? sharedRecordOf(program, system)
                : ownRecordOf(program, system, plan.placement.backend === 'cpu'),
              geometry,
            )),
      );
    if (trails) {
      this.trails ??= new Drawable(simulation, this.bounds, true);
      const { trailStyle, segmentRecordOf } = trailCode.code;
      this.dress(this.trails, () => trailStyle(system, segmentRecordOf(program)));
    } else if (this.trails) this.trails = void this.dress(this.trails);
    if (system.lights.enabled) (this.lights ??= new lightCode.code.ParticleLights(simulation)).followEdits();
    else this.lights = void this.lights?.dispose();
  }

  /** The new appearances come before the old ones go, so that their pools last. */
  private dress(drawable: Drawable, styleOf?: (isShared: boolean) => DrawStyle): void {
    const { appearances, mostShared } = this.effects.batcher;
    const { system, executor } = this.simulation;
    const { shared, alone } = drawable;
    const use = (isShared: boolean): PooledAppearance | undefined =>
      styleOf && appearances.use(styleOf(isShared), this.files.textures, executor);
    drawable.order = system.renderer.sortingOrder;
    drawable.shared = use(true);
    const isStrip = drawable.isTrail || drawable.pieces;
    drawable.alone = system.main.maxParticles > mostShared && !isStrip ? use(false) : undefined;
    if (drawable.alone?.style.maySplat)
      drawable.alone.mostToSplat = Math.max(drawable.alone.mostToSplat, system.main.maxParticles);
    appearances.release(shared);
    appearances.release(alone);
  }
}
