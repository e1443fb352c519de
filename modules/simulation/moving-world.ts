import { Pose } from '../base/pose';
import {
  apart,
  emptyWorld,
  isJump,
  type Move,
  type Placeable,
  poseOf,
  sizedPoseOf,
  type World,
  type WorldMoves,
} from '../stack/world';

const pathPoseOf = (thing: Placeable): Pose => ('size' in thing ? sizedPoseOf(thing) : poseOf(thing));

/** In place and in size. */
const distance = (a: Placeable, b: Placeable): number => apart(pathPoseOf(a), pathPoseOf(b));

/** The index of the nearest of the same shape, or −1. */
function nearestTo(thing: Placeable, list: readonly Placeable[]): number {
  let [best, least] = [-1, Infinity];
  list.forEach((other, i) => {
    const away = other.shape === thing.shape ? distance(thing, other) : Infinity;
    if (away < least) [best, least] = [i, away];
  });
  return best;
}

/** Which entry of the old list an entry of the new one was, or −1. Entries have no names, so their places tell. */
function formerIndex(index: number, list: readonly Placeable[], old: readonly Placeable[]): number {
  const thing = list[index];
  const keepsIndex = list.length === old.length && old[index].shape === thing.shape;
  if (keepsIndex && distance(thing, old[index]) === 0) return index;
  const nearest = nearestTo(thing, old);
  if (nearest < 0 || distance(thing, old[nearest]) === 0) return nearest;
  if (keepsIndex) return index;
  return nearestTo(old[nearest], list) === index ? nearest : -1;
}

/** The path of an entry through the frame in hand, and where the last step left it. */
interface Path extends Move {
  stepped: Pose;
}

const listNames = ['colliders', 'triggers', 'forceFields'] as const;
type Paths = Record<keyof World, readonly (Path | undefined)[]>;

const eachList = <T>(make: (name: keyof World) => T): Record<keyof World, T> =>
  Object.fromEntries(listNames.map((name) => [name, make(name)])) as Record<keyof World, T>;

// These two are apart from the class, since a function with closures allocates even when it returns early.
function pathsBetween(old: World, lists: World, paths: Paths | undefined, seconds: number): Paths | undefined {
  const next = eachList((name) =>
    lists[name].map((thing, index, list: readonly Placeable[]): Path | undefined => {
      const former = formerIndex(index, list, old[name]);
      if (former < 0) return undefined;
      const [from, to] = [pathPoseOf(old[name][former]), pathPoseOf(thing)];
      const stepped = paths?.[name][former]?.stepped ?? from;
      return (from.equals(to) && stepped.equals(to)) || isJump(from, to, seconds) ? undefined : { from, to, stepped };
    }),
  );
  return listNames.some((name) => next[name].some(Boolean)) ? next : undefined;
}

function movesAlong(paths: Paths, of: World, share: number): WorldMoves {
  const advance = (path: Path | undefined): Move | undefined =>
    path && { from: path.stepped, to: (path.stepped = new Pose().blend(path.from, path.to, share)) };
  return { of, ...eachList((name) => paths[name].map(advance)) };
}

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
    if (lists !== frameStart || paths) this.paths = pathsBetween(frameStart, lists, paths, seconds);
  }

  /** The moves of the step that ends at this share of the frame. */
  step(share: number): WorldMoves | undefined {
    return this.paths && movesAlong(this.paths, this.frameStart, share);
  }
}
