/** A module with one function, which splats 0 across a vector. */
const probe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** Throws the cause. The browser's own words tell a missing feature from a page's policy. */
export function checkSimd(): void {
  try {
    new WebAssembly.Module(Uint8Array.from(probe));
  } catch (cause) {
    const words = (cause as Error).message;
    throw new Error(`Kunai needs WebAssembly with SIMD, which this browser lacks or forbids (${words})`, { cause });
  }
}
