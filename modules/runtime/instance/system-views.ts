import type { SystemGroup } from '../../simulation/system-group';
import type { Camera } from '../camera';
import type { Bounds } from '../draws/drawable';
import type { EffectFiles } from '../prefab/effect-files';
import type { SceneEffects } from '../scene-effects';
import { Measured, SystemView } from './system-view';

const noSystems: ReadonlySet<number> = new Set();
const measured = new Measured();

/** The views of one instance's systems, and the lights that it keeps for them. */
export class SystemViews {
  all: readonly SystemView[] = [];
  /** By their depth-first index. */
  hidden = noSystems;
  private lights = 0;
  private systems: SystemGroup['systems'] = [];
  private plan: SystemGroup['plan'] | undefined = undefined;

  constructor(
    private readonly bounds: Bounds,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
  ) {}

  /** Some edits give the simulation new systems, and any may change its lights. */
  follow({ systems, plan }: SystemGroup): void {
    if (systems !== this.systems) this.replace(systems);
    if (plan === this.plan) return;
    this.plan = plan;
    this.reserveLights();
  }

  queueDraws(camera: Camera): void {
    const { all, systems, hidden } = this;
    measured.pose = undefined;
    for (let i = 0; i < all.length; i++)
      if (!systems[i].isResting && (hidden === noSystems || !hidden.has(i))) all[i].queueDraws(camera, measured);
  }

  /** See `prefetched`. */
  prefetch(): number {
    const { all } = this;
    let sum = 0;
    for (let i = 0; i < all.length; i++) sum |= all[i].prefetch();
    return sum;
  }

  /** `follow` makes them again. */
  dispose(): void {
    this.plan = undefined;
    this.replace([]);
    this.reserveLights();
  }

  private replace(systems: SystemGroup['systems']): void {
    for (const view of this.all) view.dispose();
    this.systems = systems;
    this.all = systems.map((system) => new SystemView(system, this.bounds, this.effects, this.files));
  }

  private reserveLights(): void {
    const count = this.all.reduce((sum, { mostLights }) => sum + mostLights, 0);
    this.effects.reserveLights(this.lights, count);
    this.lights = count;
  }
}
