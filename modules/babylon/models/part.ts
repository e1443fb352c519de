import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { FloatArray } from '@babylonjs/core/types.js';
import { type Influences, skinVertices, type Vertices } from '../../assets/models/skinning';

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

const [worldMatrix, boneMatrix] = [new Matrix(), new Matrix()];

const latestWorld = new Float32Array(16);

function copyChanges(from: Float32Array, to: Float32Array): boolean {
  let same = 0;
  while (same < to.length && to[same] === from[same]) same++;
  if (same < to.length) to.set(from.length > to.length ? from.subarray(0, to.length) : from);
  return same < to.length;
}

/** One mesh of a model, and its place among the vertices of the joined surface. */
export class Part {
  private readonly modelled: Vertices;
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
    const positions = new Float32Array(mesh.getVerticesData('position') ?? []);
    if (positions.length !== 3 * mesh.getTotalVertices() || !positions.every(Number.isFinite)) {
      throw new Error('it is damaged: the position of a vertex is not a number');
    }
    this.modelled = { positions, normals: new Float32Array(normalsOf(mesh, positions, triangles)) };
    this.influences = influencesOf(mesh);
    this.matrices = new Float32Array(16 * (1 + (mesh.skeleton?.bones.length ?? 0)));
    this.bones = new Float32Array(this.matrices.length - 16);
  }

  /** A mirror turns the winding over, so it is turned back. */
  joinedIndices(): Uint32Array {
    const indices = this.triangles.slice();
    for (let i = 0; i < indices.length; i++) indices[i] += this.firstVertex;
    return this.mesh.computeWorldMatrix(true).determinant() < 0 ? indices.reverse() : indices;
  }

  /**
   * Takes the pose that the scene is in, and tells whether it differs from the one before. Between frames, Babylon has to
   * be forced to work a matrix out.
   */
  readPose(isRendering = false): boolean {
    const { mesh } = this;
    const manager = mesh.morphTargetManager;
    mesh.computeWorldMatrix(!isRendering).copyToArray(latestWorld);
    let hasMoved = copyChanges(latestWorld, this.world);
    if (mesh.skeleton) hasMoved = copyChanges(mesh.skeleton.getTransformMatrices(mesh), this.bones) || hasMoved;
    const before = this.morphWeights;
    if (!manager && before.length === 0) return hasMoved;
    this.morphWeights = Array.from({ length: manager?.numTargets ?? 0 }, (_, i) => manager!.getTarget(i).influence);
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
    Matrix.FromArrayToRef(this.world, 0, worldMatrix).copyToArray(matrices);
    for (let at = 0; at < bones.length; at += 16) {
      Matrix.FromArrayToRef(bones, at, boneMatrix).multiplyToArray(worldMatrix, matrices, at + 16);
    }
    const posed = this.placeIn(surface);
    const isMorphed = this.morphWeights.some((weight) => weight !== 0);
    if (isMorphed) this.writeMorphed(posed);
    skinVertices(posed.positions, posed.normals, this.influences, matrices, isMorphed ? posed : this.modelled, own);
  }

  /** Writes them as they were modelled, with no bones or morphs, in the space that `fromWorld` leads to. */
  writeBindPose(surface: Vertices, fromWorld: Matrix): void {
    const { positions, normals } = this.placeIn(surface);
    skinVertices(
      positions,
      normals,
      [],
      new Float32Array(this.mesh.computeWorldMatrix(true).multiply(fromWorld).m),
      this.modelled,
    );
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
      const target = this.mesh.morphTargetManager!.getTarget(index);
      addChange(positions, this.modelled.positions, target.getPositions(), weight);
      addChange(normals, this.modelled.normals, target.getNormals(), weight);
    });
  }
}

function addChange(values: Float32Array, from: Float32Array, to: FloatArray | null, share: number): void {
  for (let i = 0; to && i < values.length; i++) values[i] += (to[i] - from[i]) * share;
}
