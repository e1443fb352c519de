import type { Vector3 } from '../../fields/values';
import { Pose } from '../../base/pose';
import { amountAt } from './amount';
import type { Dissolve } from '../../stack/mesh-dissolve';
import { fitFront, type Wound } from './fit';
import type { Front } from './front';
import type { Patch } from './patch';
import type { Triangles } from './points';
import type { MeshMoment } from './mesh-moment';

/** One amount and one shape, over one mesh or several. */
export class Mask {
  /** How often the patches have been posed. */
  poses = 0;
  private posedAt = NaN;
  private posedMoves = NaN;
  private extent?: 'whole' | 'zones';
  private readonly posedIn = new Pose();
  private front?: Front;
  private wound?: Wound;

  /** `random` picks an amount that lies between two. */
  constructor(
    readonly dissolve: Dissolve,
    readonly patches: readonly Patch[],
    private readonly random: number,
    readonly moment: MeshMoment,
  ) {}

  amountAt(seconds: number): number {
    this.moment.time = seconds;
    return amountAt(this.dissolve, seconds, this.random, this.moment);
  }

  /** Brings the patches to a moment, unless they are there. */
  pose(seconds: number, effectPose: Pose): void {
    this.bring(seconds, effectPose, 'whole');
  }

  /** Brings as much of them to a moment as the cut needs, and fits it. */
  poseCut(seconds: number, effectPose: Pose): Front {
    const hasZones = !this.followsPose && this.patches.every(({ body }) => body.countMoves);
    for (const patch of this.patches) {
      if (!hasZones) patch.zone = undefined;
      else if (patch.moveZone(this.fit(), this.amountAt(seconds)) && this.extent === 'zones') this.extent = undefined;
    }
    this.bring(seconds, effectPose, hasZones ? 'zones' : 'whole');
    return this.fit();
  }

  private bring(seconds: number, effectPose: Pose, extent: 'whole' | 'zones'): void {
    let moves = 0;
    let followsClock = false;
    for (const { body } of this.patches) {
      if (body.countMoves) moves += body.countMoves();
      else followsClock = true;
    }
    const isAtMoment = !followsClock || (seconds === this.posedAt && effectPose.equals(this.posedIn));
    if (isAtMoment && moves === this.posedMoves && (this.extent === extent || this.extent === 'whole')) return;
    this.extent = extent;
    this.poses++;
    this.posedMoves = moves;
    this.posedAt = seconds;
    this.posedIn.copy(effectPose);
    if (this.followsPose) this.front = undefined;
    for (const patch of this.patches) patch.pose(seconds, effectPose, extent === 'whole');
  }

  /** Noise lies on the rest pose, and a wound on the pose in which it was dealt, so each is fitted only once. */
  get followsPose(): boolean {
    const { shape } = this.dissolve;
    return shape === 'direction' || (shape === 'sphere' && !this.wound);
  }

  /** To the last pose. It gives the same object for as long as the fit holds. */
  fit(): Front {
    return (this.front ??= fitFront(
      this.patches,
      this.dissolve,
      this.dissolve.shape === 'sphere' ? this.wound : undefined,
    ));
  }

  /** A wound on the surfaces as they were last posed, at the point that `find` picks on them. */
  woundAt(find: (surfaces: readonly Triangles[]) => Vector3): Wound {
    const surfaces = this.patches.map(({ posed }) => ({ positions: posed.positions.slice(), indices: posed.indices }));
    let point: Vector3 | undefined;
    return { point: () => (point ??= find(surfaces)), surfaces };
  }

  inflict(wound: Wound | undefined): void {
    this.wound = wound;
    this.front = undefined;
  }
}
