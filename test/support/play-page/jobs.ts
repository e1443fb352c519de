export const side = 64;

export function pictureOf(pixels: Uint8Array | Uint8ClampedArray) {
  const at = (x: number, y: number) => [...pixels.subarray(4 * (y * side + x), 4 * (y * side + x) + 3)];
  const row = (y: number, channel = 0) => Array.from({ length: side }, (_, x) => at(x, y)[channel]);
  return { at, row };
}

/** Asks the test for one job after another, and sends it each answer. */
export async function runJobs(run: (job: any) => Promise<object>) {
  for (let answer = {}; ;) {
    const job = await (await fetch('next', { method: 'POST', body: JSON.stringify(answer) })).json();
    answer = await run(job).catch((error) => ({ error: error.stack ?? error }));
  }
}
