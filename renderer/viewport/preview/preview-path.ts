import { memoized } from '../../../modules/base/memoized';
import { choice, number, type Values } from '../../../modules/fields/fields';
import type { Vector3 } from '../../../modules/fields/values';

const flying = { path: ['circle', 'line'] };

export const pathFields = {
  path: choice(['none', 'circle', 'line'], {
    help: 'Flies the whole effect with its Z axis forward, to try trails, world space and rate over distance.',
  }),
  speed: number(4, { label: 'Flight Speed', unit: 'm/s', min: 0, max: 1000, when: flying, help: 'Along the path.' }),
  reach: number(2.5, { unit: 'm', min: 0.01, max: 1000, when: flying, help: 'How far it goes from the middle.' }),
  height: number(1, { unit: 'm', min: -1000, max: 1000, when: flying, help: 'Of the path above the ground.' }),
};

/** `standsAt` is the effect's height while it does not fly. */
export type PreviewPath = Values<typeof pathFields> & { readonly standsAt?: number };

const pathsOf = memoized<PreviewPath, { latest?: PreviewPath }>(() => ({}));

/** The same object until either changes. */
export function standingAt(path: PreviewPath, standsAt: number): PreviewPath {
  const known = pathsOf(path);
  return known.latest?.standsAt === standsAt ? known.latest : (known.latest = { ...path, standsAt });
}

export interface PathPose {
  readonly position: Vector3;
  /** Radians about Y. */
  readonly heading: number;
}

function poseAfter({ path, reach, height, standsAt = 0 }: PreviewPath, metres: number): PathPose {
  if (path === 'none') return { position: [0, standsAt, 0], heading: 0 };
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
