import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { dequal } from 'dequal';
import { emitsByDistance } from '../../../modules/authoring/emits-by-distance';
import { memoized } from '../../../modules/base/memoized';
import type { Vector3 } from '../../../modules/fields/values';
import type { Effect } from '../../../modules/format/effect';
import { defaultPath, type PathSettings } from '../../../modules/protocol/path-settings';

/** A character that goes along the path with the effect attached. It gives the effect's matrix for a time. */
export interface Carrier {
  /** Radians about Y, while it stands. */
  readonly facing: number;
  /** Points round it, from its feet. */
  readonly outline: readonly Vector3[];
  /** Takes the pose of that time. */
  carry(seconds: number, stand: PathPose): Matrix;
  /** Keeps the pose that it has. */
  foresee(seconds: number, stand: PathPose): Matrix;
}

export interface PreviewPath extends Omit<PathSettings, 'path'> {
  readonly path: Exclude<PathSettings['path'], 'auto'>;
  /** The effect's height while it does not fly. */
  readonly standsAt?: number;
  readonly carrier?: Carrier;
}

const latestFor = memoized<PathSettings, { path?: PreviewPath }>(() => ({}));
const needsMotion = memoized(emitsByDistance);

/** The same object for as long as the effect moves in the same way. */
export function pathFor(settings: PathSettings, effect: Effect, carrier?: Carrier): PreviewPath {
  const standsAt = effect.previewHeight;
  const own: PreviewPath =
    settings.path === 'auto'
      ? { ...defaultPath, path: needsMotion(effect) && !carrier ? 'circle' : 'none', height: standsAt, standsAt }
      : { ...settings, path: settings.path, standsAt };
  const path = carrier ? { ...own, height: 0, standsAt: 0, carrier } : own;
  const latest = latestFor(settings);
  return dequal(latest.path, path) ? latest.path! : (latest.path = path);
}

export interface PathPose {
  readonly position: Vector3;
  /** Radians about Y. */
  readonly heading: number;
}

function poseAfter({ path, reach, height, standsAt = 0, carrier }: PreviewPath, metres: number): PathPose {
  if (path === 'none') return { position: [0, standsAt, 0], heading: carrier?.facing ?? 0 };
  if (path === 'circle') {
    const angle = metres / reach;
    return { position: [reach * Math.cos(angle), height, reach * Math.sin(angle)], heading: -angle };
  }
  const pastTurn = (metres % (4 * reach)) - 2 * reach;
  return { position: [reach - Math.abs(pastTurn), height, 0], heading: pastTurn < 0 ? Math.PI / 2 : -Math.PI / 2 };
}

/** It depends on the time alone, so a replay flies the same way. */
export function pathPose(previewPath: PreviewPath, seconds: number): PathPose {
  return poseAfter(previewPath, previewPath.speed * seconds);
}

/** Places that the path stays between. */
export function pathExtremes(previewPath: PreviewPath): Vector3[] {
  const lap = previewPath.reach * (previewPath.path === 'circle' ? 2 * Math.PI : 4);
  return (previewPath.path === 'none' ? [0] : [0, 0.25, 0.5, 0.75]).map(
    (share) => poseAfter(previewPath, share * lap).position,
  );
}
