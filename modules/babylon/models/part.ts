import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { FloatArray } from '@babylonjs/core/types.js';
import type { Surface } from '../../assets/assets';
import { type Influences, skinVertices } from '../../assets/models/skinning';

function normalsOf(mesh: AbstractMesh, positions: FloatArray, triangles: Uint32Array): FloatArray {
  const own = mesh.getVerticesData('normal');
  // A loader may fill missing normals with zeros.
  if (own?.length === positions.length && own.some((value) => value !== 0)) return own;
  const computed = new Float32Array(positions.length);
  VertexData.ComputeNormals(positions, triangles, computed);
  return computed;
}

function influencesOf(mesh: AbstractMesh): Influences[] {
  return ['', 'Extra'].flatMap((set) => {
    const bones = mesh.getVerticesData(`matricesIndices${set}`);
    const weights = mesh.getVerticesData(`matricesWeights${set}`);
    return mesh.skeleton && bones && weights
      ? { bones: new Uint32Array(bones), weights: new Float32Array(weights) }
      : [];
  });
}

type Vertices = Pick<Surface, 'positions' | 'normals'>;

const [worldMatrix, boneMatrix] = [new Matrix(), new Matrix()];

function copyChanges(from: ArrayLike<number>, to: Float32Array): boolean {
  let hasChanged = false;
  for (let i = 0; i < to.length; i++) {
    const before = to[i];
    to[i] = from[i];
    if (to[i] !== before) hasChanged = true;
  }
  return hasChanged;
}

/** One mesh of a model, and its place among the vertices of the joined surface. */
export class Part {
  private readonly positions: Float32Array;
  private readonly normals: Float32Array;
  private readonly influences: Influences[];
  /** The mesh's own matrix, then each bone's, all into the model's space. */
  private readonly matrices: Float32Array;
  /** As `readPose` last found them. */
  private readonly world = new Float32Array(16);
  private readonly bones: Float32Array;
  private morphWeights: number[] = [];

  constructor(
    private readonly mesh: AbstractMesh,
    private readonly triangles: Uint32Array,
    private readonly firstVertex: number,
  ) {
    this.positions = new Float32Array(mesh.getVerticesData('position') ?? []);
    if (this.positions.length !== 3 * mesh.getTotalVertices() || !this.positions.every(Number.isFinite)) {
      throw new Error('it is damaged: the position of a vertex is not a number');
    }
    this.normals = new Float32Array(normalsOf(mesh, this.positions, triangles));
    this.influences = influencesOf(mesh);
    this.matrices = new Float32Array(16 * (1 + (mesh.skeleton?.bones.length ?? 0)));
    this.bones = new Float32Array(this.matrices.length - 16);
  }

  /** A mirror turns the winding over, so it is turned back. */
  joinedIndices(): Uint32Array {
    const indices = this.triangles.map((vertex) => vertex + this.firstVertex);
    return this.mesh.computeWorldMatrix(true).determinant() < 0 ? indices.reverse() : indices;
  }

  /** Takes the pose that the scene is in, and tells whether it differs from the one before. */
  readPose(): boolean {
    const { mesh } = this;
    const manager = mesh.morphTargetManager;
    let hasMoved = copyChanges(mesh.computeWorldMatrix(true).m, this.world);
    if (mesh.skeleton) hasMoved = copyChanges(mesh.skeleton.getTransformMatrices(mesh), this.bones) || hasMoved;
    if (!manager) return hasMoved;
    const before = this.morphWeights;
    this.morphWeights = Array.from({ length: manager.numTargets }, (_, i) => manager.getTarget(i).influence);
    return hasMoved || this.morphWeights.some((weight, i) => weight !== before[i]);
  }

  /** Writes the positions and normals of the pose that was last read. */
  writePose(surface: Vertices): void {
    const { bones, matrices } = this;
    Matrix.FromArrayToRef(this.world, 0, worldMatrix).copyToArray(matrices);
    for (let at = 0; at < bones.length; at += 16) {
      Matrix.FromArrayToRef(bones, at, boneMatrix).multiplyToArray(worldMatrix, matrices, at + 16);
    }
    const own = this.writeUnmoved(surface);
    this.addMorphs(own.positions, own.normals);
    skinVertices(own.positions, own.normals, this.influences, matrices);
  }

  /** Writes them as they were modelled, with no bones or morphs, in the space that `fromWorld` leads to. */
  writeBindPose(surface: Vertices, fromWorld: Matrix): void {
    const own = this.writeUnmoved(surface);
    skinVertices(
      own.positions,
      own.normals,
      [],
      Float32Array.from(this.mesh.computeWorldMatrix(true).multiply(fromWorld).m),
    );
  }

  private writeUnmoved({ positions, normals }: Vertices): Vertices {
    const [start, end] = [3 * this.firstVertex, 3 * this.firstVertex + this.positions.length];
    const own = { positions: positions.subarray(start, end), normals: normals.subarray(start, end) };
    own.positions.set(this.positions);
    own.normals.set(this.normals);
    return own;
  }

  private addMorphs(positions: Float32Array, normals: Float32Array): void {
    const manager = this.mesh.morphTargetManager;
    for (let index = 0; manager && index < manager.numTargets; index++) {
      const target = manager.getTarget(index);
      if (target.influence === 0) continue;
      addChange(positions, this.positions, target.getPositions(), target.influence);
      addChange(normals, this.normals, target.getNormals(), target.influence);
    }
  }
}

function addChange(values: Float32Array, from: Float32Array, to: FloatArray | null, share: number): void {
  for (let i = 0; to && i < values.length; i++) values[i] += (to[i] - from[i]) * share;
}
