import { assetLimits, checkCount } from '../../assets/asset-limits';
import { type MeshSource, type Numbers, trianglesOf } from '../../assets/models/mesh-source';
import { Part } from '../../assets/models/part';
import { inverseOf, isMirrored } from '../../base/matrix4';
import type { Body, Skin } from '../../simulation/dissolve/body';

/** The meshes under a node of a game. */
export interface GameRig {
  readonly meshes: readonly MeshSource[];
  rootMatrix(isRendering: boolean): Numbers;
  /** Stands for a span in which nothing moves, such as the rendering of one view. Otherwise it is `undefined`. */
  stillSpan(): object | undefined;
  /** Before the meshes are read. */
  prepare(isRendering: boolean): void;
}

/** The root of a glTF may be mirrored. Undoing that gives it the own space that a model has in the editor. */
function ownSpaceOf(world: Numbers): Float32Array {
  const own = new Float32Array(world);
  if (isMirrored(world)) for (let i = 0; i < 4; i++) own[i] *= -1;
  return own;
}

/** A game's meshes, in whatever pose the game has put them. */
export class GameBody implements Body {
  readonly rest: Skin;
  readonly firstVertices: number[] = [];
  private readonly parts: Part[];
  private moves = 0;
  private lookedIn?: object;

  constructor(private readonly rig: GameRig) {
    const { meshes } = rig;
    let count = 0;
    for (const mesh of meshes) {
      this.firstVertices.push(count);
      count += mesh.vertexCount;
    }
    checkCount(count, assetLimits.vertices, 'vertices');
    this.parts = meshes.map((mesh, i) => new Part(mesh, trianglesOf(mesh), this.firstVertices[i]));
    const corners = this.parts.map((part) => part.joinedIndices());
    const indices = new Uint32Array(corners.reduce((sum, { length }) => sum + length, 0));
    corners.reduce((at, ofPart) => (indices.set(ofPart, at), at + ofPart.length), 0);
    this.rest = { positions: new Float32Array(3 * count), normals: new Float32Array(3 * count), indices };
    const fromWorld = inverseOf(ownSpaceOf(rig.rootMatrix(false)));
    for (const part of this.parts) part.writeBindPose(this.rest, fromWorld);
  }

  countMoves(): number {
    const view = this.rig.stillSpan();
    if (view && view === this.lookedIn) return this.moves;
    this.lookedIn = view;
    this.rig.prepare(!!view);
    // A part that the game has disposed of stays where it last was.
    this.parts.forEach((part, i) => !this.rig.meshes[i].isGone && part.readPose(!!view) && this.moves++);
    return this.moves;
  }

  pose(into: Skin, _seconds: number, _effectPose: unknown, marks?: Uint8Array): Float32Array {
    this.parts.forEach((part, i) => this.rig.meshes[i].isGone || part.writePose(into, marks));
    return ownSpaceOf(this.rig.rootMatrix(!!this.lookedIn));
  }
}
