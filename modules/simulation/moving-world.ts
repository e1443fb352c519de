import { lazy } from '../base/lazy';
import { emptyWorld, type WorldMoves } from '../stack/world';
import type { Paths } from './world-paths';

export const pathCode = lazy(() => import('./world-paths'));

/** Spreads the changes that a game makes to its lists, once a frame, over the steps within that frame. */
export class MovingWorld {
  /** As last given. */
  lists = emptyWorld;
  private frameStart = emptyWorld;
  /** Only while anything moves. */
  private paths?: Paths;

  /** Puts everything where it was last given, with no path to there. */
  settle(): void {
    this.frameStart = this.lists;
    this.paths = undefined;
  }

  beginFrame(seconds: number): void {
    const { lists, frameStart, paths } = this;
    this.frameStart = lists;
    if (lists !== frameStart || paths) this.paths = pathCode.loaded?.pathsBetween(frameStart, lists, paths, seconds);
  }

  /** The moves of the step that ends at this share of the frame. */
  step(share: number): WorldMoves | undefined {
    return this.paths && pathCode.code.movesAlong(this.paths, this.frameStart, share);
  }
}
