import type { Placement } from '../stage/stage';
import type { Burst } from './burst';

/** What was asked for since the last frame. Many requests of one kind cost one frame. */
export interface Requests {
  /** Another effect was loaded. */
  load?: boolean;
  /** Its files are to be read again. */
  reload?: boolean;
  restart?: boolean;
  seek?: number;
  /** Aim the camera: at everything, or at the system with this depth-first index. */
  frame?: 'effect' | number;
  /** Put the camera there. */
  place?: Placement;
  bursts?: Burst[];
}
