import { header } from '../../../shaders/language/wgsl/header';

/** Is given the words from `start` to `end` that hold a stream's records. On a lost device there are none. */
export type Reader = (words: Int32Array, start: number, end: number) => void;

const noWords = new Int32Array(0);

/** Hands a reader the records of a stream whose header is at `at`. It had `most` at most. */
export function deliver(reader: Reader, words: Int32Array | undefined, at: number, most: number, width: number): void {
  if (!words) return reader(noWords, 0, 0);
  const start = at + header.words;
  reader(words, start, start + Math.min(words[at + header.count], most) * width);
}

/** The readers of one batch. Its lists are used again, and may be longer than what it holds. */
class Readers {
  private readonly readers: (Reader | undefined)[] = [];
  /** The offset, the most entries and the width for each. */
  private readonly reads: number[] = [];
  private count = 0;

  add(reader: Reader, at: number, most: number, width: number): void {
    const { reads, count } = this;
    reads[3 * count] = at;
    reads[3 * count + 1] = most;
    reads[3 * count + 2] = width;
    this.readers[this.count++] = reader;
  }

  deliver(words?: Int32Array): void {
    const { readers, reads } = this;
    for (let i = 0; i < this.count; i++) deliver(readers[i]!, words, reads[3 * i], reads[3 * i + 1], reads[3 * i + 2]);
    readers.fill(undefined);
    this.count = 0;
  }
}

const spareReaders: Readers[] = [];

/** All that one batch sends back to the host, in one buffer. */
export class ReadBack {
  words = 0;
  /** Some time after the batch is submitted. It fails only on a lost device, and the owner of the device hears of that. */
  readonly contents: Promise<Int32Array>;
  send!: (download: Promise<ArrayBuffer>) => void;
  private readonly readers = spareReaders.pop() ?? new Readers();

  constructor() {
    this.contents = new Promise<ArrayBuffer>((send) => (this.send = send)).then((bytes) => new Int32Array(bytes));
    this.contents.then(this.arrive, () => this.arrive());
  }

  /** Returns the offset of so many words. */
  reserve(words: number): number {
    return (this.words += words) - words;
  }

  /** It costs no promise, so it suits what every instance reads in every frame. */
  addReader(reader: Reader, at: number, most: number, width: number): void {
    this.readers.add(reader, at, most, width);
  }

  private readonly arrive = (words?: Int32Array): void => {
    this.readers.deliver(words);
    spareReaders.push(this.readers);
  };
}
