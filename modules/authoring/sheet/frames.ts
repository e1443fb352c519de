/** Changes to RGBA frames with straight alpha, in place. */

/** Mixes in a share of another frame, with colour weighted by alpha. */
export function mixIn(frame: Uint8ClampedArray, other: Uint8ClampedArray, share: number): void {
  for (let i = 0; i < frame.length; i += 4) {
    const [own, mixed] = [frame[i + 3] * (1 - share), other[i + 3] * share];
    if (own + mixed === 0) continue;
    for (let c = i; c < i + 3; c++) frame[c] = (frame[c] * own + other[c] * mixed) / (own + mixed);
    frame[i + 3] = own + mixed;
  }
}

/** Gives each clear texel at an edge the colour of its most solid neighbour, or filtering would draw a dark fringe. */
export function spreadColor(frame: Uint8ClampedArray, width: number): void {
  const height = frame.length / 4 / width;
  for (let i = 0; i < width * height; i++) {
    if (frame[4 * i + 3] > 0) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    let best = i;
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
      for (let near = row * width + Math.max(x - 1, 0); near <= row * width + Math.min(x + 1, width - 1); near++) {
        if (frame[4 * near + 3] > frame[4 * best + 3]) best = near;
      }
    }
    if (best !== i) frame.copyWithin(4 * i, 4 * best, 4 * best + 3);
  }
}
