/** For records of strips, where each segment also reads the record of its other end. */
import { float } from '../../shaders/language/scalars';
import type { Vec3 } from '../../shaders/language/vectors';
import type { RecordPart } from '../../shaders/particle/record';

/** On WebGPU. */
export const mostWordsRead = 28;

/** The same parts in the next record. The head end shares with the tail end any words that would lie out of reach. */
export function headPartsOf(parts: readonly RecordPart[], recordWords: number): RecordPart[] {
  return parts.map((part) => ({
    ...part,
    name: `head ${part.name}`,
    words: part.words.map((word) => (word + recordWords < mostWordsRead ? word + recordWords : word)),
  }));
}

/** For the packing `signed`, which then keeps it to a tenth of a degree. */
export const scaledToCube = (direction: Vec3): Vec3 => direction.mul(float(1).div(direction.abs().largest().max(1e-6)));
