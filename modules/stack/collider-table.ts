/** Lays colliders out for kernels: a header, the colliders kind by kind, and for kernels that meet movers, each one's motion. */
import { limits } from '../base/limits';
import { Pose } from '../base/pose';
import type { FeedContext } from './module';
import { type Collider, isJump, type Move, placeOf, placeWords, poseOf, writePlace } from './world';

/** A sphere is a capsule of no length. Each kind has a loop of its own, which costs nothing when it is empty. */
export const kinds = ['plane', 'box', 'capsule'] as const;
const kindOf = ({ shape }: Collider): (typeof kinds)[number] => (shape === 'sphere' ? 'capsule' : shape);

/** After the count of each kind. `motions` is where they start. */
export const header = { motions: 3, words: 4 };
export const entry = { measures: placeWords, number: placeWords + 3, words: placeWords + 4 };
/** By the collider's number. In the step, its point at x moves by turn·(x − from) + shift. */
export const motion = { turn: 0, from: 9, shift: 12, moves: 15, isPlane: 16, words: 17 };

const table = new Float32Array(header.words + 2 * limits.colliders * (entry.words + motion.words));
const [start, end] = [new Float64Array(placeWords), new Float64Array(placeWords)];
const earlier = new Pose();
const none = [] as const;

function writeMeasures({ shape, size, radius, height }: Collider, { values }: Pose, at: number): void {
  const [x, y, z] = [Math.abs(values[7]), Math.abs(values[8]), Math.abs(values[9])];
  const round = radius * Math.max(x, z, shape === 'sphere' ? y : 0);
  table[at] = shape === 'box' ? (size[0] / 2) * x : round;
  table[at + 1] = shape === 'box' ? (size[1] / 2) * y : shape === 'capsule' ? Math.max((height / 2) * y - round, 0) : 0;
  table[at + 2] = (size[2] / 2) * z;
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

/** Where one of the effect's own was before the step, unless it has jumped. `was` is its settings at that time. */
function earlierPlace(collider: Collider, was: Collider | undefined, now: Pose, host: FeedContext): Pose | undefined {
  if (host.seconds === 0 || (was === collider && host.previousEffectPose === host.effectPose)) return undefined;
  const isPath = was?.shape === collider.shape && !isJump(poseOf(was), poseOf(collider), host.stepSeconds);
  earlier.copy(poseOf(isPath ? was : collider)).applyParent(host.previousEffectPose);
  // Particles that ride on the effect have made the same move, however long.
  const isSwept = host.space !== 'world' || !isJump(earlier, now, host.stepSeconds);
  return isSwept && earlier.mirrorsLike(now) ? earlier : undefined;
}

/** Numbers count the module's own colliders first, and then those of the game's list. */
export function feedColliders(
  own: readonly Collider[],
  list: 'colliders' | 'triggers' | undefined,
  host: FeedContext,
): void {
  const shared = list ? host.world[list] : none;
  const moves: readonly (Move | undefined)[] = (list && host.moves?.[list]) ?? none;
  const before = (host.previousSettings?.colliders as readonly Collider[] | undefined) ?? own;
  const total = own.length + shared.length;
  const motions = header.words + total * entry.words;
  let at = header.words;
  const length = motions + (host.meetsMovers ? total * motion.words : 0);
  if (length > motions) table.fill(0, motions, length);
  for (let k = 0; k < kinds.length; k++) {
    table[k] = 0;
    for (let i = 0; i < total; i++) {
      const isOwn = i < own.length;
      const collider = isOwn ? own[i] : shared[i - own.length];
      if (kindOf(collider) !== kinds[k]) continue;
      const move = isOwn ? undefined : moves[i - own.length];
      const pose = move?.to ?? placeOf(collider, isOwn, host);
      const isFlat = kinds[k] !== 'capsule';
      writePlace(pose, isFlat, host, end);
      table[k]++;
      for (let word = 0; word < placeWords; word++) table[at + word] = end[word];
      writeMeasures(collider, pose, at + entry.measures);
      table[at + entry.number] = i;
      at += entry.words;

      if (!host.meetsMovers) continue;
      const was = before.length === own.length ? before[i] : collider;
      const from = isOwn ? earlierPlace(collider, was, pose, host) : move?.from;
      if (!from || from.equals(pose)) continue;
      writePlace(from, isFlat, host, start);
      writeMotion(motions + i * motion.words, collider.shape === 'plane');
    }
  }
  table[header.motions] = motions;
  host.writeAll(table, length);
}
