import type { HostValue } from '../../../shaders/language/shader/values';
import type { QuadValues } from '../../../shaders/particle/geometry/quad';
import type { Values } from '../../fields/fields';
import { type Geometry, quad } from '../geometry';
import type { DrawnParticle, Extent, Recorded } from './render-mode';
import type { sharedFields } from './shared-fields';

type Settings = Values<typeof sharedFields>;

/** What the modes that draw a quad start from. */
export const quadMode = {
  fields: {},
  uses: ['pivot', 'flip', 'minParticleSize', 'maxParticleSize', 'normalDirection', 'sortMode'] as const,
  isQuad: true,
  geometry: (): Geometry => quad,
  extent: ({ pivot }: Settings): Extent => ({ size: Math.SQRT1_2 + Math.hypot(...pivot) }),
  record: (_: unknown, { size, rotation }: DrawnParticle): Recorded => ({
    size: size.mul(Math.SQRT1_2),
    roll: rotation.z,
  }),
  values: ({ pivot, minParticleSize, maxParticleSize, normalDirection }: Settings): HostValue<QuadValues> => ({
    pivot,
    screenSizes: [minParticleSize, maxParticleSize],
    keepsLength: false,
    flatness: normalDirection || undefined,
  }),
};
