import type { Vector3 } from '../../fields/values';
import { Pose } from '../../base/pose';
import { amountAt } from './amount';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { fitFront, type Wound } from './fit';
import type { Front } from './front';
import type { Patch } from './patch';

/** One amount and one shape, over one mesh or several. */
export class Mask {
  private posedAt = NaN;
  private readonly posedIn = new Pose();
  private front?: Front;
  private wound?: Wound;

  /** `random` picks an amount that lies between two. */
  constructor(
    readonly dissolve: Dissolve,
    readonly patches: readonly Patch[],
    private readonly random: number,
  ) {}

  amountAt(seconds: number): number {
    return amountAt(this.dissolve, seconds, this.random);
  }

  pose(seconds: number, effectPose: Pose): void {
    const isLive = this.patches.some(({ body }) => body.isLive);
    if (!isLive && seconds === this.posedAt && effectPose.equals(this.posedIn)) return;
    this.posedAt = seconds;
    this.posedIn.copy(effectPose);
    this.front = undefined;
    for (const patch of this.patches) patch.pose(seconds, effectPose);
  }

  /** Brings the patches to a moment. */
  fit(seconds: number, effectPose: Pose): Front {
    this.pose(seconds, effectPose);
    if (this.front) return this.front;
    const wound = this.dissolve.shape === 'sphere' ? this.wound : undefined;
    this.front = fitFront(this.patches, this.dissolve, wound, this.amountAt(seconds));
    for (const patch of this.patches) patch.displace(this.front);
    return this.front;
  }

  /** A wound at a point of the surfaces as they were last posed. */
  woundAt(point: Vector3): Wound {
    const surfaces = this.patches.map(({ posed }) => ({ positions: posed.positions.slice(), indices: posed.indices }));
    return { point, surfaces };
  }

  inflict(wound: Wound | undefined): void {
    this.wound = wound;
    this.front = undefined;
  }
}
