import type { Scene } from '@babylonjs/core/scene.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Claim } from '../simulation/budget';
import { cullingOf } from '../simulation/culling';
import type { EffectSimulation } from '../simulation/effect-simulation';
import type { Presence } from './batching/drawable';
import type { Sphere } from './batching/screen-cells';
import { InstanceMeshes } from './instance-meshes';
import { defaultLayers } from './layering';
import { distanceFrom, zSignOf } from './locate';
import type { SceneAssets } from './scene-assets';
import { type Member, SceneEffects } from './scene-effects';
import { type Files, SystemView } from './system-view';

interface ViewOptions extends Files {
  readonly assets?: SceneAssets;
  readonly manualClock?: boolean;
  readonly record?: boolean;
}

export const noSystems: ReadonlySet<number> = new Set();

const addLights = (sum: number, { mostLights }: SystemView): number => sum + mostLights;

function isInView({ x, y, z, radius }: Sphere, { frustumPlanes }: Scene): boolean {
  for (let i = 0; i < frustumPlanes.length; i++) {
    const { normal, d } = frustumPlanes[i];
    if (normal.x * x + normal.y * y + normal.z * z + d < -radius) return false;
  }
  return true;
}

/** An instance's part in each frame of its scene: its clock, its culling, and the views of its systems. */
export class InstanceView implements Member {
  visible = true;
  hiddenSystems = noSystems;
  /** Whether no camera saw it in the last frame. */
  isCulled = false;
  readonly meshes: InstanceMeshes;
  readonly bounds: Presence = { x: 0, y: 0, z: 0, radius: 0, layerMask: defaultLayers, renderingGroupId: 0 };
  private readonly effects: SceneEffects;
  private claim = new Claim();
  private systems?: EffectSimulation['systems'];
  private views: SystemView[] = [];
  private isMember = false;
  private enteredFrame = -1;
  private filledFrame = -1;
  private lightsReservedFor?: object;
  private isAsleep = false;

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly root: TransformNode,
    private readonly options: ViewOptions,
  ) {
    this.effects = SceneEffects.of(root.getScene());
    this.meshes = new InstanceMeshes(simulation, root, options.assets);
    this.makeViews();
    this.reserveLights();
    this.enter();
  }

  get ready(): boolean {
    return [this.meshes, ...this.views].map(({ ready }) => ready).every(Boolean);
  }

  enter(): void {
    this.effects.members.add(this);
    this.isCulled = this.isAsleep = false;
    this.isMember = true;
    this.enteredFrame = this.effects.frames;
    this.filledFrame = -1;
  }

  /** It keeps its batches and lights, so that coming back compiles nothing. */
  leave(): void {
    this.effects.members.delete(this);
    this.isMember = false;
    this.meshes.hide();
    this.claim.need = 0;
    this.claim.pace ||= 1;
    // Particles that never die by themselves go with it.
    if (this.claim.memory === Infinity) this.claim.memory = 0;
    this.claim = new Claim();
  }

  admit(need: number): number {
    const { claim, effects } = this;
    if (!effects.budget.isOn) return 1;
    claim.need = need;
    claim.memory = this.simulation.forecast.memory;
    effects.budget.admit(claim);
    return claim.share;
  }

  claimBudget(): void {
    const { simulation, claim } = this;
    simulation.locate();
    claim.need = simulation.need;
    claim.memory = simulation.forecast.memory;
    claim.pace = this.maySleep || simulation.paused ? 0 : simulation.adjustments.speed;
    this.effects.budget.renew(claim);
  }

  tick(seconds: number): void {
    const { simulation, effects } = this;
    simulation.locate();
    // One that a listener has just spawned starts with the next frame.
    if (this.enteredFrame === effects.frames) return;
    if (!effects.budget.isOn) {
      simulation.allowance = 1;
      this.claim.need = 0;
    } else if (this.claim.need > 0) simulation.allowance = this.claim.share;
    this.isAsleep = this.maySleep;
    this.isCulled = true;
    if (this.options.manualClock) return;
    if (!this.isAsleep) simulation.advanceLocated(seconds);
    else simulation.sleep(cullingOf(simulation.effect) === 'pause' ? 0 : seconds);
  }

  offer(): void {
    // It may have finished in its own step, or does so as it wakes.
    if (!this.isMember) return;
    const isSeen = this.isSeen();
    if (isSeen) this.isCulled = false;
    if (isSeen && this.isAsleep) {
      this.isAsleep = false;
      this.simulation.wake();
      if (!this.isMember) return;
      this.isSeen();
    }
    if (!this.visible || !this.root.isEnabled()) return this.meshes.hide();
    this.meshes.update();
    if (!isSeen) return;
    const isFilled = this.filledFrame === this.effects.frames;
    if (!isFilled) this.fill();
    this.filledFrame = this.effects.frames;
    for (let i = 0; i < this.views.length; i++) {
      const view = this.views[i];
      if (view.isBlank || this.hiddenSystems.has(i)) continue;
      if (isFilled) view.sortAgain();
      view.offer();
      this.offerLights(view);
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

  private get maySleep(): boolean {
    if (!this.isCulled || this.options.manualClock || this.options.record) return false;
    return cullingOf(this.simulation.effect) !== 'alwaysSimulate';
  }

  private offerLights({ lights }: SystemView): void {
    lights?.offerTo(this.effects.lights);
  }

  private isSeen(): boolean {
    const { bounds, simulation } = this;
    const { scene } = this.effects;
    if ((bounds.layerMask & scene.activeCamera!.layerMask) === 0) return false;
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
    return simulation.fade > 0 && (!this.effects.cullsByView || isInView(bounds, scene));
  }

  private fill(): void {
    // Some edits give the simulation new systems.
    if (this.simulation.systems !== this.systems) this.makeViews();
    const { simulation, effects, views } = this;
    simulation.fillLocated();
    for (let i = 0; i < views.length; i++) views[i].update(effects.frames);
    this.reserveLights();
  }

  private reserveLights(): void {
    const { simulation, effects, views } = this;
    if (simulation.effect.systems === this.lightsReservedFor) return;
    this.lightsReservedFor = simulation.effect.systems;
    effects.lights.reserve(this, views.reduce(addLights, 0));
  }

  private makeViews(): void {
    for (const view of this.views) view.dispose();
    this.systems = this.simulation.systems;
    this.views = this.systems.map((system) => new SystemView(system, this.bounds, this.effects.batcher, this.options));
  }
}
