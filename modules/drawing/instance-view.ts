import type { Scene } from '@babylonjs/core/scene.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Claim } from '../simulation/budget';
import { cullingOf } from '../simulation/culling';
import type { EffectSimulation } from '../simulation/effect-simulation';
import type { Sphere } from './batching/screen-cells';
import { InstanceMeshes } from './instance-meshes';
import { distanceFrom, zSignOf } from './locate';
import type { SceneAssets } from './scene-assets';
import { type Member, SceneEffects } from './scene-effects';
import { type Files, SystemView } from './system-view';

interface ViewOptions extends Files {
  readonly assets?: SceneAssets;
  readonly manualClock?: boolean;
  readonly record?: boolean;
}

function isInView({ x, y, z, radius }: Sphere, { frustumPlanes, skipFrustumClipping }: Scene): boolean {
  for (let i = 0; !skipFrustumClipping && i < frustumPlanes.length; i++) {
    const { normal, d } = frustumPlanes[i];
    if (normal.x * x + normal.y * y + normal.z * z + d < -radius) return false;
  }
  return true;
}

/** An instance's part in each frame of its scene: its clock, its culling, and the views of its systems. */
export class InstanceView implements Member {
  visible = true;
  hiddenSystems: ReadonlySet<number> = new Set();
  /** Whether no camera saw it in the last frame. */
  isCulled = false;
  readonly meshes: InstanceMeshes;
  /** For the camera in hand. */
  private readonly bounds: Sphere = { x: 0, y: 0, z: 0, radius: 0 };
  private readonly effects: SceneEffects;
  private claim = new Claim();
  private systems?: EffectSimulation['systems'];
  private views: SystemView[] = [];
  private plannedFrame = -1;
  private filledFrame = -1;
  private lightsReserved = 0;
  private isAsleep = false;

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly root: TransformNode,
    private readonly options: ViewOptions,
  ) {
    this.effects = SceneEffects.of(root.getScene());
    this.meshes = new InstanceMeshes(simulation, root, options.assets);
    this.currentViews();
    this.enter();
  }

  get ready(): boolean {
    return [this.meshes, ...this.views].map(({ ready }) => ready).every(Boolean);
  }

  enter(): void {
    this.effects.members.add(this);
    this.isCulled = this.isAsleep = false;
    this.plannedFrame = this.filledFrame = -1;
  }

  /** It keeps its batches and lights, so that coming back compiles nothing. */
  leave(): void {
    this.effects.members.delete(this);
    this.meshes.hide();
    this.claim.need = 0;
    this.claim.pace ||= 1;
    // Particles that never die by themselves go with it.
    if (this.claim.memory === Infinity) this.claim.memory = 0;
    this.claim = new Claim();
  }

  admit(need: number): number {
    const { claim, effects } = this;
    if (effects.budget.particles === Infinity) return 1;
    claim.need = need;
    claim.memory = this.simulation.forecast.memory;
    effects.budget.admit(claim);
    return claim.share;
  }

  plan(): void {
    const { simulation, claim } = this;
    const { manualClock, record } = this.options;
    this.plannedFrame = this.effects.scene.getFrameId();
    simulation.locate();
    this.isAsleep = this.isCulled && !manualClock && !record && cullingOf(simulation.effect) !== 'alwaysSimulate';
    if (this.effects.budget.particles === Infinity) return void (claim.need = 0);
    claim.need = simulation.need;
    claim.memory = simulation.forecast.memory;
    claim.pace = this.isAsleep || simulation.paused ? 0 : simulation.adjustments.speed;
    this.effects.budget.renew(claim);
  }

  tick(seconds: number): void {
    const { simulation } = this;
    // One that a listener has just spawned starts with the next frame.
    if (this.plannedFrame !== this.effects.scene.getFrameId()) return void simulation.locate();
    if (this.effects.budget.particles === Infinity) simulation.allowance = 1;
    else if (this.claim.need > 0) simulation.allowance = this.claim.share;
    this.isCulled = true;
    if (this.options.manualClock) return;
    if (!this.isAsleep) simulation.advanceLocated(seconds);
    else simulation.sleep(cullingOf(simulation.effect) === 'pause' ? 0 : seconds);
  }

  offer(): void {
    const isSeen = this.isSeen();
    if (isSeen) this.isCulled = false;
    if (isSeen && this.isAsleep) {
      this.isAsleep = false;
      this.simulation.wake();
      // It may have finished on the way.
      if (!this.effects.members.has(this)) return;
      this.isSeen();
    }
    if (!this.visible || !this.root.isEnabled()) return this.meshes.hide();
    this.meshes.update();
    if (!isSeen) return;
    if (this.filledFrame !== this.effects.scene.getFrameId()) this.fill();
    else for (const view of this.views) view.sortAgain();
    this.filledFrame = this.effects.scene.getFrameId();
    for (let i = 0; i < this.views.length; i++) {
      if (this.hiddenSystems.has(i)) continue;
      this.views[i].offer();
      this.offerLights(this.views[i]);
    }
  }

  /** Between frames: starts what the next one needs. */
  prepare(): void {
    if (this.root.isDisposed()) return;
    this.simulation.locate();
    this.meshes.update();
    this.fill();
    this.simulation.submit();
    for (const view of this.views) view.prime();
  }

  /** Between frames: lights the scene as it would if it were the only effect there. */
  shine(): void {
    for (const view of this.views) this.offerLights(view);
    this.effects.lights.shine();
  }

  dispose(): void {
    this.leave();
    this.meshes.dispose();
    for (const view of this.views.splice(0)) view.dispose();
    this.effects.lights.reserve(this, 0);
  }

  private offerLights({ lights }: SystemView): void {
    if (lights.shines) this.effects.lights.offer(lights.records);
  }

  private isSeen(): boolean {
    const { bounds, simulation } = this;
    const { scene } = this.effects;
    const { values } = simulation.pose;
    bounds.x = values[0];
    bounds.y = values[1];
    bounds.z = values[2] * zSignOf(scene);
    bounds.radius = simulation.radius;
    const { screenShare } = simulation.forecast;
    if (screenShare > 0) {
      // A least size on screen grows with the width of the view, which is greatest at the far side.
      const depth = distanceFrom(scene.activeCamera!, simulation.pose) + bounds.radius + 1;
      bounds.radius += (2 * screenShare * depth) / Math.abs(scene.getProjectionMatrix().m[0]);
    }
    return simulation.fade > 0 && isInView(bounds, scene);
  }

  private fill(): void {
    const views = this.currentViews();
    const frame = this.effects.scene.getFrameId();
    this.simulation.fillLocated();
    let lights = 0;
    for (let i = 0; i < views.length; i++) {
      views[i].update(frame);
      lights += views[i].lights.most;
    }
    if (lights !== this.lightsReserved) this.effects.lights.reserve(this, (this.lightsReserved = lights));
  }

  /** Some edits give the simulation new systems. */
  private currentViews(): SystemView[] {
    const { systems } = this.simulation;
    if (systems === this.systems) return this.views;
    for (const view of this.views) view.dispose();
    this.systems = systems;
    return (this.views = systems.map(
      (system) => new SystemView(system, this.bounds, this.effects.batcher, this.options),
    ));
  }
}
