/** How the host describes a job to a WGSL kernel. Offsets are in words. */

export const groupSize = 256;

/** Every device does, except in WebGPU's compatibility mode. */
export function runsKernels({ limits }: GPUDevice): boolean {
  return Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX) >= groupSize;
}

/** What a stream is to a job. */
export const role = {
  source: 0,
  lookup: (buffer: number): number => buffer,
  target: (index: number): number => 4 + index,
};
export const mostLookups = 3;

/** The record of a job that runs alone. All of the parameters follow it. */
export const call = {
  count: 1,
  limit: 2,
  stamp: 3,
  /** From column to column, or from record to record. */
  stride: (role: number): number => 4 + 2 * role,
  /** The host's bound before the job. A header's count holds only up to it, so a stream is cleared at no cost. */
  bound: (role: number): number => 5 + 2 * role,
  zero: 16,
  words: 18,
};

/** The record of a job in a batch. Its count, limit and stamp are as in `call`. */
export const smallCall = {
  /** How many workgroups share the job. */
  slices: 0,
  /** Where in the table the parameters would start, if all were there. */
  origin: 4,
  /** Which of its pipeline's kernels it runs. */
  kernel: 5,
  /**
   * The source, each lookup that the kernel reads, and the targets: where its `place` is in the table, and its bound.
   * Then come the parameters that the kernel reads.
   */
  streams: 6,
};

/** Where a stream lies during a batch. The stride is from column to column, or from record to record. */
export const place = { address: 0, stride: 1, words: 2 };

/** A batch's table starts with a place that is all zeros, and then says where its list of tickets is. */
export const tableStart = { noPlace: 0, tickets: 2, words: 4 };

/** Where the addresses start that lie not in the arena, but in the batch's scratch or in a chore's other buffer. */
export const inScratch = 1 << 28;
export const outside = 1 << 29;

/** See `chores.wgsl`. */
export const chore = { move: 0, read: 1, poll: 2, accumulate: 3, sort: 4, placeRow: 5, copyRow: 6 };

/** Of a job that runs alone. */
export const binding = { call: 0, slots: 1, stream: (role: number): number => 2 + role };
