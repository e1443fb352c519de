import type { GameSurface, Surface } from '../../assets/assets';
import { type Conventions, copyPaint } from '../../assets/models/paint';
import { blankSurface } from '../../assets/models/surfaces';
import { GameBody, type GameRig } from './game-body';

/** A game's meshes as one surface, which is posed at most once for each move, however many systems emit from it. */
class PosedMeshes implements GameSurface {
  readonly surface: Surface;
  private readonly body: GameBody;
  private readonly modelled: Float32Array[];
  private posedAt = -1;

  constructor(
    private readonly rig: GameRig,
    private readonly origin: readonly unknown[],
    private readonly isRightHanded: boolean,
    conventions: readonly Conventions[],
  ) {
    const { rest, firstVertices } = (this.body = new GameBody(rig));
    this.surface = { ...blankSurface(rest.positions.length / 3, rest.indices.length), indices: rest.indices };
    this.modelled = rig.meshes.map((mesh) => new Float32Array(mesh.attribute('position') ?? []));
    rig.meshes.forEach((mesh, i) => copyPaint(mesh, this.surface, firstVertices[i], conventions[i]));
  }

  /** Whether it was made of these things as they now are. */
  isOf(origin: readonly unknown[]): boolean {
    return (
      origin.length === this.origin.length &&
      origin.every((each, i) => each === this.origin[i]) &&
      this.modelled.every((positions, i) => {
        const now = this.rig.meshes[i].attribute('position') ?? [];
        return now.length === positions.length && positions.every((value, at) => value === Math.fround(now[at]));
      })
    );
  }

  pose(): number {
    const moves = this.body.countMoves();
    if (moves === this.posedAt) return moves;
    this.body.pose(this.surface, 0, undefined);
    if (this.isRightHanded) this.mirror();
    return (this.posedAt = moves);
  }

  /** A mesh that has been disposed of was not written again. */
  private mirror(): void {
    const { positions, normals } = this.surface;
    this.rig.meshes.forEach((mesh, i) => {
      const first = 3 * this.body.firstVertices[i];
      const end = mesh.isGone ? 0 : first + this.modelled[i].length;
      for (let at = first + 2; at < end; at += 3) {
        positions[at] *= -1;
        normals[at] *= -1;
      }
    });
  }
}

/** The latest, by its first mesh, so that each hit on a character does not read it again. */
const made = new WeakMap<object, PosedMeshes>();

/** `origin` is the engine's meshes, and then whatever else they must still have, such as skeletons. Throws the cause. */
export function posedSurface(
  rig: GameRig,
  origin: readonly [object, ...unknown[]],
  isRightHanded: boolean,
  conventions: readonly Conventions[],
): GameSurface {
  if (!made.get(origin[0])?.isOf(origin)) made.set(origin[0], new PosedMeshes(rig, origin, isRightHanded, conventions));
  const surface = made.get(origin[0])!;
  // The game may dispose of them before the first birth.
  surface.pose();
  return surface;
}
