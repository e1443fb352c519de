import { isMirrored, multiplyInto, product } from '../../base/matrix4';
import type { MeshSource, Numbers } from './mesh-source';
import { type Influences, skinVertices, type Vertices } from './skinning';
import { smoothNormals } from './surfaces';

function normalsOf(mesh: MeshSource, positions: Float32Array, triangles: Uint32Array): Float32Array {
  const own = new Float32Array(mesh.attribute('normal') ?? []);
  // A loader may fill missing normals with zeros.
  if (own.length === positions.length && own.some((value) => value !== 0)) return own;
  return new Float32Array((mesh.computeNormals ?? smoothNormals)(positions, triangles));
}

/** Of the matrix at `start`. */
function copyChanges(from: Numbers, to: Float32Array, start = 0): boolean {
  let same = start;
  while (same < start + 16 && to[same] === Math.fround(from[same])) same++;
  for (let at = same; at < start + 16; at++) to[at] = from[at];
  return same < start + 16;
}

/** Where the matrices of the bones that move any vertex begin. A part often has few of its skeleton's. */
function bonesInUse(influences: readonly Influences[], boneCount: number): number[] {
  const isUsed = new Uint8Array(boneCount);
  for (const { bones, weights } of influences)
    for (let i = 0; i < weights.length; i++) if (weights[i] > 0) isUsed[bones[i]] = 1;
  return [...isUsed].flatMap((is, bone) => (is ? 16 * bone : []));
}

/** One mesh of a model, and its place among the vertices of the joined surface. */
export class Part {
  private readonly modelled: Vertices;
  private readonly influences: readonly Influences[];
  /** The mesh's own matrix, then each bone's, all into the model's space. */
  private readonly matrices: Float32Array;
  /** As `readPose` last found them. */
  private readonly world = new Float32Array(16);
  private readonly bones: Float32Array;
  private readonly boneStarts: readonly number[];
  private morphWeights: number[] = [];

  constructor(
    private readonly mesh: MeshSource,
    private readonly triangles: Uint32Array,
    private readonly firstVertex: number,
  ) {
    const positions = new Float32Array(mesh.attribute('position') ?? []);
    if (positions.length !== 3 * mesh.vertexCount || !positions.every(Number.isFinite)) {
      throw new Error('it is damaged: the position of a vertex is not a number');
    }
    this.modelled = { positions, normals: normalsOf(mesh, positions, triangles) };
    this.influences = mesh.influences;
    this.matrices = new Float32Array(16 * (1 + mesh.boneCount));
    this.bones = new Float32Array(this.matrices.length - 16);
    this.boneStarts = bonesInUse(this.influences, mesh.boneCount);
  }

  /** A mirror turns the winding over, so it is turned back. */
  joinedIndices(): Uint32Array {
    const indices = this.triangles.slice();
    for (let i = 0; i < indices.length; i++) indices[i] += this.firstVertex;
    return isMirrored(this.mesh.worldMatrix(false)) ? indices.reverse() : indices;
  }

  /** Takes the pose that the scene is in, and tells whether it differs from the one before. */
  readPose(isRendering = false): boolean {
    const { mesh, boneStarts } = this;
    let hasMoved = copyChanges(mesh.worldMatrix(isRendering), this.world);
    const bones = boneStarts.length > 0 ? mesh.boneMatrices() : this.bones;
    for (let i = 0; i < boneStarts.length; i++) hasMoved = copyChanges(bones, this.bones, boneStarts[i]) || hasMoved;
    const before = this.morphWeights;
    this.morphWeights = mesh.morphWeights();
    return (
      hasMoved ||
      this.morphWeights.length !== before.length ||
      this.morphWeights.some((weight, i) => weight !== before[i])
    );
  }

  /** Writes the positions and normals of the pose that was last read: all, or those marked among the surface's. */
  writePose(surface: Vertices, marks?: Uint8Array): void {
    const { bones, matrices, firstVertex } = this;
    const own = marks?.subarray(firstVertex, firstVertex + this.modelled.positions.length / 3);
    if (own && !own.includes(1)) return;
    matrices.set(this.world);
    for (const at of this.boneStarts) multiplyInto(matrices, at + 16, bones, at, this.world);
    const posed = this.placeIn(surface);
    const isMorphed = this.morphWeights.some((weight) => weight !== 0);
    if (isMorphed) this.writeMorphed(posed);
    skinVertices(posed.positions, posed.normals, this.influences, matrices, isMorphed ? posed : this.modelled, own);
  }

  /** Writes them as they were modelled, with no bones or morphs, in the space that `fromWorld` leads to. */
  writeBindPose(surface: Vertices, fromWorld: ArrayLike<number>): void {
    const { positions, normals } = this.placeIn(surface);
    skinVertices(positions, normals, [], product(this.mesh.worldMatrix(false), fromWorld), this.modelled);
  }

  private placeIn({ positions, normals }: Vertices): Vertices {
    const [start, end] = [3 * this.firstVertex, 3 * this.firstVertex + this.modelled.positions.length];
    return { positions: positions.subarray(start, end), normals: normals.subarray(start, end) };
  }

  private writeMorphed({ positions, normals }: Vertices): void {
    positions.set(this.modelled.positions);
    normals.set(this.modelled.normals);
    this.morphWeights.forEach((weight, index) => {
      if (weight === 0) return;
      const target = this.mesh.morphTarget(index);
      addChange(positions, this.modelled.positions, target.positions, weight);
      addChange(normals, this.modelled.normals, target.normals, weight);
    });
  }
}

function addChange(values: Float32Array, from: Float32Array, to: Numbers | null | undefined, share: number): void {
  for (let i = 0; to && i < values.length; i++) values[i] += (to[i] - from[i]) * share;
}
