/** Lays colliders out for kernels: a header, the colliders kind by kind, and for kernels that meet movers, each one's motion. */
import { limits } from '../../base/limits';
import { Pose } from '../../base/pose';
import type { FeedContext } from '../module';
import type { Collider, Move } from '../world';
import { extentsOf, isJump, sizedPoseOf } from '../world-moves';
import { placeOf, placeOwn, placeWords, writePlace } from './world-place';

/** A sphere is a capsule of no length. Each kind has a loop of its own, which costs nothing when it is empty. */
export const kinds = ['plane', 'box', 'capsule'] as const;
const kindOf = ({ shape }: Collider): (typeof kinds)[number] => (shape === 'sphere' ? 'capsule' : shape);

/** After the count of each kind. `motions` is where they start. */
export const header = { motions: 3, words: 4 };
export const entry = { measures: placeWords, number: placeWords + 3, words: placeWords + 4 };
/**
 * By the collider's number. In the step, its point at x moves by turn·(x − from) + shift, and its surface goes out by
 * `growth` along each axis of its `entry`.
 */
export const motion = { turn: 0, from: 9, shift: 12, moves: 15, isPlane: 16, growth: 17, entry: 20, words: 21 };

const table = new Float32Array(header.words + 3 * limits.colliders * (entry.words + motion.words));
const [start, end] = [new Float64Array(placeWords), new Float64Array(placeWords)];
const earlier = new Pose();
const unitScale = [1, 1, 1] as const;
const none = [] as const;

/** A box's half sizes; a capsule's radius, half length and radius. */
function writeMeasures(shape: Collider['shape'], extents: readonly number[], { values }: Pose, at: number): void {
  for (let axis = 0; axis < 3; axis++) table[at + axis] = extents[axis] * Math.abs(values[7 + axis]);
  if (shape === 'box') return;
  const round = Math.max(table[at], table[at + 2], shape === 'sphere' ? table[at + 1] : 0);
  table[at] = table[at + 2] = round;
  table[at + 1] = shape === 'sphere' ? 0 : Math.max(table[at + 1] - round, 0);
}

/** Turns the earlier measures, which lie at `at`, into the growth up to those at `now`. */
function writeGrowth(at: number, now: number, isBox: boolean): void {
  for (let axis = 0; axis < 3; axis++) table[at + axis] = table[now + axis] - table[at + axis];
  if (!isBox) table[at + 1] += table[at];
}

/** From `start` to `end`. */
function writeMotion(at: number, isPlane: boolean): void {
  for (let i = 0; i < 3; i++) {
    for (let part = 0; part < 3; part++) {
      let sum = i === part ? -1 : 0;
      for (let axis = 3; axis < placeWords; axis += 3) sum += end[axis + part] * start[axis + i];
      table[at + motion.turn + 3 * i + part] = sum;
    }
    table[at + motion.from + i] = start[i];
    table[at + motion.shift + i] = end[i] - start[i];
  }
  table[at + motion.moves] = 1;
  table[at + motion.isPlane] = Number(isPlane);
}

/** The settings that one of the effect's own has come from: those of the last step, unless it has jumped. */
function earlierSettings(collider: Collider, was: Collider, { stepSeconds }: FeedContext): Collider {
  return was !== collider &&
    was.shape === collider.shape &&
    was.point === collider.point &&
    !isJump(sizedPoseOf(was), sizedPoseOf(collider), stepSeconds)
    ? was
    : collider;
}

/** Where one of the effect's own was before the step, unless it has jumped. `was` is its settings at that time. */
function earlierPlace(collider: Collider, was: Collider, now: Pose, host: FeedContext): Pose | undefined {
  const effectMoves = host.previousEffectPose !== host.effectPose;
  if (host.seconds === 0 || (was === collider && !effectMoves && !collider.point)) return undefined;
  placeOwn(was, 'previous', host, earlier);
  // Particles that ride on the effect have made the same move, however long. A point can jump by itself.
  const ridesAlong =
    host.space !== 'world' &&
    (!collider.point || (effectMoves && isJump(host.previousEffectPose, host.effectPose, host.stepSeconds)));
  const isSwept = ridesAlong || !isJump(earlier, now, host.stepSeconds);
  return isSwept && earlier.mirrorsLike(now) ? earlier : undefined;
}

/** Numbers count the module's own colliders first, and then those of the game's list. */
export function feedColliders(
  own: readonly Collider[],
  list: 'colliders' | 'triggers' | undefined,
  host: FeedContext,
): void {
  if (!host.hasParticles) return;
  const shared = list ? host.world[list] : none;
  const moves: readonly (Move | undefined)[] = (list && host.moves?.[list]) ?? none;
  const { meetsMovers } = host;
  const before = (meetsMovers && (host.previousSettings?.colliders as readonly Collider[] | undefined)) || own;
  const total = own.length + shared.length;
  const motions = header.words + total * entry.words;
  let at = header.words;
  // A hit on the ground reads the first motion, and makes no use of it.
  const length = motions + (meetsMovers ? Math.max(total, 1) * motion.words : 0);
  for (let word = motions; word < length; word++) table[word] = 0;
  for (let k = 0; k < kinds.length; k++) {
    table[k] = 0;
    for (let i = 0; i < total && at < motions; i++) {
      const isOwn = i < own.length;
      const collider = isOwn ? own[i] : shared[i - own.length];
      if (kindOf(collider) !== kinds[k]) continue;
      const move = isOwn ? undefined : moves[i - own.length];
      const pose = move?.to ?? placeOf(collider, isOwn, host);
      const isFlat = kinds[k] !== 'capsule';
      writePlace(pose, isFlat, host, end);
      table[k]++;
      for (let word = 0; word < placeWords; word++) table[at + word] = end[word];
      writeMeasures(collider.shape, move ? unitScale : extentsOf(collider), pose, at + entry.measures);
      table[at + entry.number] = i;
      at += entry.words;

      if (!meetsMovers) continue;
      const was = isOwn && before.length === own.length ? earlierSettings(collider, before[i], host) : collider;
      const from = isOwn ? earlierPlace(collider, was, pose, host) : move?.from;
      if (!from || (from.equals(pose) && sizedPoseOf(was).equals(sizedPoseOf(collider)))) continue;
      writePlace(from, isFlat, host, start);
      const [moveAt, entryAt] = [motions + i * motion.words, at - entry.words];
      writeMotion(moveAt, collider.shape === 'plane');
      if (collider.shape === 'plane') continue;
      table[moveAt + motion.entry] = entryAt;
      writeMeasures(collider.shape, move ? unitScale : extentsOf(was), from, moveAt + motion.growth);
      writeGrowth(moveAt + motion.growth, entryAt + entry.measures, collider.shape === 'box');
    }
  }
  table[header.motions] = motions;
  host.writeAll(table, length);
}
