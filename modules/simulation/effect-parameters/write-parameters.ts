/** Tells a system's kernels the values of the parameters that they read. */
import { memoized } from '../../base/memoized';
import type { Pose } from '../../base/pose';
import { type BoundParameters, pointWords } from '../../compiler/bound-parameters';
import { tableWords } from '../../compiler/parameter-block';
import { piecesOf } from '../../fields/gradients';
import { alongOklab } from '../../fields/oklab';
import type { Gradient, Vector3 } from '../../fields/values';
import { parameters } from '../parameters';
import type { Track } from './track';

const tablesOf = memoized((gradient: Gradient) => piecesOf(gradient, alongOklab));
const place = new Float64Array(3);

function writePlace(word: number, origin: Vector3): void {
  for (let axis = 0; axis < 3; axis++) parameters.floats[word + axis] = place[axis] - origin[axis];
}

/** With no `from`, it is for a draw or for births between steps. */
export function writeTrack(
  track: Track,
  { type, word }: BoundParameters['slots'][number],
  origin: Vector3,
  to: Pose,
  from: Pose | undefined,
): void {
  const moment = from ? 'stepped' : 'now';
  const { numbers, length, gradient } = track.at(moment);
  if (type === 'gradient') {
    const { color, alpha } = tablesOf(gradient!);
    parameters.writeTable(word, color);
    return parameters.writeTable(word + tableWords, alpha);
  }
  if (!track.hasPoints) {
    for (let i = 0; i < length; i++) parameters.floats[word + i] = numbers[i];
    return;
  }
  const count = length / 3;
  const first = type === 'path' ? parameters.append(count * pointWords) : word;
  if (type === 'path') {
    parameters.ints[word] = count;
    parameters.ints[word + 1] = first;
  }
  for (let i = 0; i < count; i++) {
    track.point(moment, to, place, i);
    writePlace(first + i * pointWords, origin);
    if (from) track.point('previous', from, place, i);
    writePlace(first + i * pointWords + 3, origin);
  }
}
