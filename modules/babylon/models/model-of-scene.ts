import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Bone, Clip, Model, Surface } from '../../assets/assets';
import { Animator } from './animator';
import { assetLimits, checkCount } from '../../assets/asset-limits';
import { blankSurface } from '../../assets/models/surfaces';
import { type Conventions, copyPaint } from './paint';
import { Part } from './part';
import { trianglesOf } from './triangles';

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

const matrixOf = (node: TransformNode): Float32Array => Float32Array.from(node.computeWorldMatrix(true).m);

/** Joins the triangles of a loaded scene into one surface. Points and lines are left out. Throws the cause. */
export function modelOf(scene: Scene, conventions: Conventions): Model {
  const vertexCountOf = (meshes: AbstractMesh[]): number => sum(meshes.map((mesh) => mesh.getTotalVertices()));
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
    firstVertex += mesh.getTotalVertices();
    firstIndex += triangles.length;
  }

  const animator = new Animator(scene.animationGroups);
  const capture = (surface: Surface): Surface => {
    for (const skeleton of scene.skeletons) skeleton.prepare(true);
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
  const clips = scene.animationGroups.map((group): Clip => ({
    name: group.name,
    seconds: animator.secondsOf(group),
    poseAt(seconds) {
      posed ??= { ...rest, positions: rest.positions.slice(), normals: rest.normals.slice() };
      if (animator.pose(group, seconds) || isStale) capture(posed);
      isStale = false;
      return posed;
    },
  }));
  const bones = scene.transformNodes.map((node): Bone => ({
    name: node.name,
    rest: matrixOf(node),
    matrixAt(clip, seconds) {
      animator.pose(scene.animationGroups[clips.indexOf(clip)], seconds);
      isStale = true;
      return matrixOf(node);
    },
  }));
  return { rest, clips, bones };
}
