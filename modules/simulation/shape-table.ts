import { memoized } from '../base/memoized';
import type { Executor, Stream } from './executor';

interface Shared {
  readonly stream: Stream;
  users: number;
}

const sharedOn = memoized<Executor, Map<Int32Array, Shared>>(() => new Map());

/** The large table that a system's shape reads. Systems that read the same words share one copy. */
export class ShapeTable {
  /** For a birth job. */
  readonly lookups: Stream[] = [];
  private words?: Int32Array;

  constructor(private readonly executor: Executor) {}

  set(words: Int32Array): void {
    if (words === this.words) return;
    const tables = sharedOn(this.executor);
    const freed = this.leave();
    let shared = tables.get(words);
    if (shared) freed?.dispose();
    else {
      tables.set(words, (shared = { stream: freed ?? this.executor.createStream('records', 1), users: 0 }));
      shared.stream.write(words);
    }
    shared.users++;
    this.words = words;
    this.lookups[0] = shared.stream;
  }

  dispose(): void {
    this.leave()?.dispose();
  }

  /** Returns the stream if it was the last to use it. */
  private leave(): Stream | undefined {
    const { words, executor } = this;
    this.words = undefined;
    if (!words || --sharedOn(executor).get(words)!.users > 0) return undefined;
    sharedOn(executor).delete(words);
    return this.lookups[0];
  }
}
