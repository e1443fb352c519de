import type { MeshSimulation } from './dissolve/mesh-simulation';
import type { Effect } from '../format/effect';
import type { Assets } from '../assets/assets';
import { stepsIn } from './clock';
import { lazy } from '../base/lazy';
import type { Pose } from '../base/pose';
import type { Timeline } from './timeline';

export const meshCode = lazy(() => import('./dissolve/mirrored-simulation'));

/** The clock of an effect's meshes, and the way to their simulation, whose code only effects with meshes load. */
export class EffectMeshes {
  /** Since the effect was played. */
  steps = 0;
  /** Until it is played, and after a stop, the meshes stand still. */
  running = false;
  private loaded?: MeshSimulation;

  constructor(
    public effect: Effect,
    private readonly assets: Assets | undefined,
    private readonly isMirrored?: boolean,
    private readonly timeline?: Timeline,
  ) {}

  /** Up to date with the effect and its files. */
  get simulation(): MeshSimulation | undefined {
    const { assets, effect } = this;
    const code = meshCode.loaded;
    if (effect.meshes.length > 0 && assets && code)
      this.loaded ??= new (this.isMirrored ? code.MirroredSimulation : code.MeshSimulation)(assets, this.timeline);
    this.loaded?.configure(effect);
    return this.loaded;
  }

  get seconds(): number {
    return this.steps * this.effect.step;
  }

  /** The step in which the last amount stops changing. */
  get lastStep(): number {
    if (this.effect.meshes.length === 0) return 0;
    const seconds = Math.max(0, ...this.effect.meshes.map(({ dissolve }) => meshCode.code.dissolveSeconds(dissolve)));
    return -stepsIn(-seconds, this.effect.step);
  }

  get finished(): boolean {
    return !this.running || this.steps >= this.lastStep;
  }

  rewind(running: boolean): void {
    this.steps = 0;
    this.running = running;
  }

  advance(steps: number): void {
    if (this.running) this.steps += steps;
  }

  edgeOf(name: string, effectPose: Pose): Int32Array | undefined {
    return this.simulation?.edgeOf(name, this.seconds, effectPose);
  }
}
