/** Gives the file behind a reference. Rejects with the cause. */
export type ReadBytes = (reference: string) => Promise<Uint8Array>;
