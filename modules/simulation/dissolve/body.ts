import { skinVertices } from '../../assets/models/skinning';
import type { EffectMesh } from '../../format/effect';
import { findClip, type Model, timeInClip } from '../../assets/assets';
import { Pose } from '../../base/pose';
import { product } from '../../base/matrix4';
import { matrixOf, type Triangles } from './points';

export interface Skin extends Triangles {
  readonly normals: Float32Array;
}

/** What dissolves: the effect's own model, or meshes of a game. */
export interface Body {
  /** In its own space. */
  readonly rest: Skin;
  /** Only for one that moves by itself. Looks at its pose, and gives a number that changes whenever that has. */
  countMoves?(): number;
  /** Writes its surface in the world, and returns the matrix from its own space to there. It may pass over vertices that are not marked. */
  pose(into: Skin, seconds: number, effectPose: Pose, marks?: Uint8Array): Float32Array;
}

export function copyOf({ positions, normals, indices }: Skin): Skin {
  return { positions: positions.slice(), normals: normals.slice(), indices };
}

export function modelBody(model: Model, mesh: EffectMesh): Body {
  const clip = mesh.animation === '' ? undefined : findClip(model, mesh.animation);
  const placement = matrixOf(Pose.of(mesh.transform));
  return {
    rest: model.rest,
    pose({ positions, normals }, seconds, effectPose) {
      const surface = clip?.poseAt(timeInClip(clip, mesh, seconds)) ?? model.rest;
      const toWorld = product(placement, matrixOf(effectPose));
      skinVertices(positions, normals, [], toWorld, surface);
      return toWorld;
    },
  };
}
