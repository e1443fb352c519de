export interface ClipEncoder {
  add(frame: ImageData): Promise<void>;
  /** Long work awaits `progress` with its share done, and is given up if that throws. */
  finish(progress: (share: number) => Promise<void>): Promise<Blob>;
  /** Frees whatever an unfinished clip holds. */
  cancel(): Promise<void>;
}
