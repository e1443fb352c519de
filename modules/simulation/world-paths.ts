/** The paths of a game's colliders and force fields, from where it gave them to where it gives them next. */
import { Pose } from '../base/pose';
import type { Move, Placeable, World, WorldList, WorldMoves } from '../stack/world';
import { apart, isJump, poseOf, sizedPoseOf } from '../stack/world-moves';

export { meetGround } from './ground-table';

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
export type Paths = Record<WorldList, readonly (Path | undefined)[]>;

const eachList = <T>(make: (name: WorldList) => T): Record<WorldList, T> =>
  Object.fromEntries(listNames.map((name) => [name, make(name)])) as Record<WorldList, T>;

export function pathsBetween(old: World, lists: World, paths: Paths | undefined, seconds: number): Paths | undefined {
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

export function movesAlong(paths: Paths, of: World, share: number): WorldMoves {
  const advance = (path: Path | undefined): Move | undefined =>
    path && { from: path.stepped, to: (path.stepped = new Pose().blend(path.from, path.to, share)) };
  return { of, ...eachList((name) => paths[name].map(advance)) };
}
