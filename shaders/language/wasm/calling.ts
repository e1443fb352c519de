/** How a WebAssembly kernel is called. */
import { type Code, i32 } from './binary';
import * as call from './call-words';

/** For each 4-bit mask, the byte shuffle that moves the chosen lanes to the front. */
export function packingTable(): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, i) => {
    const chosen = [0, 1, 2, 3].filter((lane) => (i >> 4) & (1 << lane));
    return (chosen[(i & 15) >> 2] ?? 0) * 4 + (i & 3);
  });
}

export { call };

export function callWord(word: number): Code {
  return i32.load(i32.constant(0), word * 4);
}
