/** The start of the memory, where the host describes a job to a WebAssembly kernel. All offsets are in words. */

export const items = 64;
/** Addresses and strides are in bytes. */
export const source = 66;
export const sourceStride = 67;
export const buffer = (index: number): number => 68 + index;
export const entries = (buffer: number): number => 72 + buffer;
/** Where the next entry goes. The kernel moves it on. */
export const cursor = (target: number): number => 76 + 2 * target;
export const stride = (target: number): number => 77 + 2 * target;
/** Where an updated stream starts. Up to `lastStart`, the kernel moves that past the first dead, and not the living back. */
export const start = 84;
export const lastStart = 85;
/** Each kernel puts those that it needs here when it is made. */
export const constants = 96;
export const words = 16_384;
