import type { Stream } from '../executor';

/** A stable sort in linear time. Both back ends give the same order. */
export interface Sorter {
  /** Adds `records` to the end of `sorted`, by rising key. `keys` is one column of unsigned integers, one for each record. */
  sort(keys: Stream, records: Stream, sorted: Stream): void;
}
