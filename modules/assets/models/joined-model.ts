import { assetLimits, checkCount } from '../asset-limits';
import type { Bone, Clip, Model, Surface } from '../assets';
import { type MeshSource, type Numbers, trianglesOf } from './mesh-source';
import { type Conventions, copyPaint } from './paint';
import { Part } from './part';
import { blankSurface } from './surfaces';

/** A file as an engine has loaded it, placed in the space of a `Surface`. */
export interface LoadedScene {
  readonly meshes: readonly MeshSource[];
  readonly nodes: readonly { readonly name: string; matrix(): Numbers }[];
  /** `pose` sets the nodes to a moment, and says whether that is another than the last. */
  readonly animations: readonly { readonly name: string; readonly seconds: number; pose(seconds: number): boolean }[];
  /** Before the meshes are read. */
  prepare(): void;
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** Joins the triangles of a loaded scene into one surface. Points and lines are left out. Throws the cause. */
export function joinedModel(scene: LoadedScene, conventions: Conventions): Model {
  const vertexCountOf = (meshes: readonly MeshSource[]): number => sum(meshes.map((mesh) => mesh.vertexCount));
  checkCount(vertexCountOf(scene.meshes), assetLimits.vertices, 'vertices');
  const solids = scene.meshes
    .map((mesh) => ({ mesh, triangles: trianglesOf(mesh) }))
    .filter(({ triangles }) => triangles.length > 0);
  const indexCount = sum(solids.map(({ triangles }) => triangles.length));
  const rest = blankSurface(vertexCountOf(solids.map(({ mesh }) => mesh)), indexCount);
  const parts: Part[] = [];
  let [firstVertex, firstIndex] = [0, 0];
  for (const { mesh, triangles } of solids) {
    const part = new Part(mesh, triangles, firstVertex);
    parts.push(part);
    rest.indices.set(part.joinedIndices(), firstIndex);
    copyPaint(mesh, rest, firstVertex, conventions);
    firstVertex += mesh.vertexCount;
    firstIndex += triangles.length;
  }

  const capture = (surface: Surface): Surface => {
    scene.prepare();
    for (const part of parts) {
      part.readPose();
      part.writePose(surface);
    }
    return surface;
  };
  capture(rest);
  let posed: Surface | undefined;
  /** A bone has been looked up, which moves the nodes and leaves `posed` as it was. */
  let isStale = false;
  const clips = scene.animations.map((animation): Clip => ({
    name: animation.name,
    seconds: animation.seconds,
    poseAt(seconds) {
      posed ??= { ...rest, positions: rest.positions.slice(), normals: rest.normals.slice() };
      if (animation.pose(seconds) || isStale) capture(posed);
      isStale = false;
      return posed;
    },
  }));
  const bones = scene.nodes.map((node): Bone => ({
    name: node.name,
    rest: Float32Array.from(node.matrix()),
    matrixAt(clip, seconds) {
      scene.animations[clips.indexOf(clip)].pose(seconds);
      isStale = true;
      return Float32Array.from(node.matrix());
    },
  }));
  return { rest, clips, bones };
}
