import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { GameSurface, Surface } from '../assets/assets';
import { blankSurface } from '../assets/models/surfaces';
import { GameBody, shownMeshes } from './dissolve/game-body';
import { copyPaint } from './models/paint';

const positionsOf = (mesh: AbstractMesh): ArrayLike<number> => mesh.getVerticesData('position') ?? [];

/** A game's meshes as one surface, which is posed at most once for each move, however many systems emit from it. */
class PosedMeshes implements GameSurface {
  readonly surface: Surface;
  private readonly body: GameBody;
  private readonly modelled: { readonly positions: Float32Array; readonly skeleton: unknown }[];
  private posedAt = -1;

  constructor(private readonly meshes: readonly AbstractMesh[]) {
    const { rest, firstVertices } = (this.body = new GameBody(meshes[0], meshes));
    this.surface = { ...blankSurface(rest.positions.length / 3, rest.indices.length), indices: rest.indices };
    this.modelled = meshes.map((mesh) => ({ positions: new Float32Array(positionsOf(mesh)), skeleton: mesh.skeleton }));
    meshes.forEach((mesh, i) => {
      // As a glTF's materials have them.
      const linearColors = !!mesh.material?.getClassName().includes('PBR');
      const uvsFromTop = mesh.material?.getActiveTextures()[0]?.getInternalTexture()?.invertY === false;
      copyPaint(mesh, this.surface, firstVertices[i], { linearColors, uvsFromTop });
    });
  }

  /** Whether it was made of these meshes as they now are. */
  isOf(meshes: readonly AbstractMesh[]): boolean {
    return (
      meshes.length === this.meshes.length &&
      this.modelled.every(({ positions, skeleton }, i) => {
        if (meshes[i] !== this.meshes[i] || meshes[i].skeleton !== skeleton) return false;
        const now = positionsOf(meshes[i]);
        return now.length === positions.length && positions.every((value, at) => value === Math.fround(now[at]));
      })
    );
  }

  pose(): number {
    const moves = this.body.countMoves();
    if (moves === this.posedAt) return moves;
    const { surface, meshes } = this;
    this.body.pose(surface, 0, undefined);
    if (meshes[0].getScene().useRightHandedSystem) this.mirror();
    return (this.posedAt = moves);
  }

  /** A mesh that has been disposed of was not written again. */
  private mirror(): void {
    const { positions, normals } = this.surface;
    this.meshes.forEach((mesh, i) => {
      const first = 3 * this.body.firstVertices[i];
      const end = mesh.isDisposed() ? 0 : first + this.modelled[i].positions.length;
      for (let at = first + 2; at < end; at += 3) {
        positions[at] *= -1;
        normals[at] *= -1;
      }
    });
  }
}

/** The latest, by its first mesh, so that each hit on a character does not read it again. */
const made = new WeakMap<AbstractMesh, PosedMeshes>();

/** Of the visible meshes in and under some nodes. Throws the cause. */
export function surfaceOf(nodes: readonly Node[], effectRoot: Node | undefined): GameSurface {
  const meshes = [...new Set(nodes.flatMap((node) => shownMeshes(node, effectRoot)))];
  if (meshes.length === 0) throw new Error('there is no visible mesh in what it was given');
  const crowd = meshes.find(({ hasThinInstances }) => hasThinInstances);
  if (crowd) throw new Error(`${JSON.stringify(crowd.name)} has thin instances`);
  if (!made.get(meshes[0])?.isOf(meshes)) made.set(meshes[0], new PosedMeshes(meshes));
  const surface = made.get(meshes[0])!;
  // The game may dispose of them before the first birth.
  surface.pose();
  return surface;
}
