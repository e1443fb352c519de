import { plainCause } from '../workspace/files/file-error';

/**
 * A reader that has had enough, as `head` has, is no failure: the command ends quietly, with the exit code that it would
 * have had. Output that is lost in any other way is one.
 */
export function watchOutput(failureCode: number): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (['EPIPE', 'EOF', 'ECONNRESET'].includes(error.code!)) return;
    console.error(`The output cannot be written: ${plainCause(error)}.`);
    process.exit(failureCode);
  });
}

/** Asks for each piece only when the last has been taken, and for none once the reader has gone. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (await new Promise((written) => process.stdout.write(piece, written))) return;
  }
}
