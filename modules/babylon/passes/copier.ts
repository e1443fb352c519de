import type { LeftPass } from '../target-internals';
import type { ViewTargets } from './view-targets';

/** The names of the copies among a view's targets. Each covers the viewport, with its bottom row first. */
export const [depthCopy, pictureCopy] = ['depth buffer', 'picture'];

/** Copies what a pass has drawn so far, which costs the same however much that is. */
export interface Copier<Pass extends LeftPass = LeftPass> {
  readonly ready: boolean;
  leavePass(): Pass;
  /** Each says whether the device let it. */
  copyDepth(from: Pass, targets: ViewTargets): boolean;
  copyPicture(from: Pass, targets: ViewTargets): boolean;
}
