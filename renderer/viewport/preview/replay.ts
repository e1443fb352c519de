const millisecondsPerTurn = 40;
const mostStepsPerTurn = 240;

export interface Replay {
  readonly from: number;
  readonly to: number;
  readonly step: number;
  seek(seconds: number): void;
  /** Settles when the GPU has caught up. */
  finishWork(): Promise<void>;
  isOvertaken(): boolean;
}

/** Seeks in turns, so that the window answers during a long replay and a newer seek can take over. */
export async function replay({ from, to, step, seek, finishWork, isOvertaken }: Replay): Promise<void> {
  let time = from;
  seek(time);
  // Work is queued for a GPU far faster than it is done, so the length of a turn is learnt from the last one.
  for (let steps = 8; time < to;) {
    const began = performance.now();
    const elapsed = (): number => performance.now() - began;
    const end = Math.min(time + steps * step, to);
    while (time < end && elapsed() < millisecondsPerTurn) seek((time = Math.min(time + 2 * step, end)));
    if (time === to) return;
    await Promise.all([finishWork(), new Promise((resume) => setTimeout(resume))]);
    if (isOvertaken()) return;
    steps = elapsed() < 3 * millisecondsPerTurn ? Math.min(2 * steps, mostStepsPerTurn) : Math.ceil(steps / 2);
  }
}
