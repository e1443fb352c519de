import { type Pose, unmoved } from '../../base/pose';
import type { HostMoment } from '../../fields/formula';

/** What the expressions of a mesh's dissolve see. */
export class MeshMoment implements HostMoment {
  time = 0;
  seconds = 0;
  isDrawn = true;
  readonly emitterPose = unmoved;

  constructor(
    readonly timeline?: Pick<HostMoment, 'parameters'> & Record<'now' | 'stepped', { readonly effect: Pose }>,
  ) {}

  get parameters(): HostMoment['parameters'] {
    return this.timeline?.parameters;
  }

  get effectPose(): Pose {
    return this.timeline?.[this.isDrawn ? 'now' : 'stepped'].effect ?? unmoved;
  }
}
