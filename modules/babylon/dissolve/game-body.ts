import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import type { Body, Skin } from '../../simulation/dissolve/body';
import { assetLimits, checkCount } from '../../assets/asset-limits';
import { Part } from '../models/part';
import { trianglesOf } from '../models/triangles';

const mirror = Matrix.Scaling(-1, 1, 1);

/** The root of a glTF is mirrored. Undoing that gives it the own space that a model has in the editor. */
function ownSpaceOf(world: Matrix): Matrix {
  return world.determinant() < 0 ? mirror.multiply(world) : world;
}

/** `view` stands for the camera's view that is being rendered, and is `undefined` between views. */
const renderingOf = memoized((scene: Scene) => {
  const rendering: { view?: object } = {};
  scene.onBeforeCameraRenderObservable.add(() => (rendering.view = {}));
  scene.onAfterCameraRenderObservable.add(() => (rendering.view = undefined));
  return rendering;
});

/** The node itself may be off, as a character is before it teleports in. An effect that rides on it is no part of it. */
export function shownMeshes(node: Node, effectRoot: Node | undefined): AbstractMesh[] {
  const isDrawn = node instanceof AbstractMesh && node.isVisible && node.getTotalVertices() >= 3;
  const children = node.getChildren((child) => child.isEnabled(false) && child !== effectRoot);
  return [...(isDrawn ? [node] : []), ...children.flatMap((child) => shownMeshes(child, effectRoot))];
}

/** A game's meshes, in whatever pose the game has put them. */
export class GameBody implements Body {
  readonly rest: Skin;
  readonly firstVertices: number[] = [];
  private readonly parts: Part[];
  private readonly skeletons: Skeleton[];
  private moves = 0;
  private lookedIn?: object;

  constructor(
    private readonly root: Node,
    private readonly meshes: readonly AbstractMesh[],
  ) {
    let count = 0;
    for (const mesh of meshes) {
      this.firstVertices.push(count);
      count += mesh.getTotalVertices();
    }
    checkCount(count, assetLimits.vertices, 'vertices');
    this.parts = meshes.map((mesh, i) => new Part(mesh, trianglesOf(mesh), this.firstVertices[i]));
    this.skeletons = [...new Set(meshes.flatMap(({ skeleton }) => skeleton ?? []))];
    const corners = this.parts.map((part) => part.joinedIndices());
    const indices = new Uint32Array(corners.reduce((sum, { length }) => sum + length, 0));
    corners.reduce((at, ofPart) => (indices.set(ofPart, at), at + ofPart.length), 0);
    this.rest = { positions: new Float32Array(3 * count), normals: new Float32Array(3 * count), indices };
    const fromWorld = Matrix.Invert(ownSpaceOf(root.computeWorldMatrix(true)));
    for (const part of this.parts) part.writeBindPose(this.rest, fromWorld);
  }

  countMoves(): number {
    // The steps and the drawing of one view all see one pose.
    const { view } = renderingOf(this.root.getScene());
    if (view && view === this.lookedIn) return this.moves;
    this.lookedIn = view;
    for (const skeleton of this.skeletons) skeleton.prepare(!view);
    // A part that the game has disposed of stays where it last was.
    this.parts.forEach((part, i) => !this.meshes[i].isDisposed() && part.readPose(!!view) && this.moves++);
    return this.moves;
  }

  pose(into: Skin, _seconds: number, _effectPose: unknown, marks?: Uint8Array): Float32Array {
    this.parts.forEach((part, i) => this.meshes[i].isDisposed() || part.writePose(into, marks));
    return new Float32Array(ownSpaceOf(this.root.computeWorldMatrix(!this.lookedIn)).m);
  }
}
