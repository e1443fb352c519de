/** The rows of that name in the editor's View menu. */
export interface Grading {
  /** How much light above 1 spreads. 1 by default. */
  bloom?: number;
  /** Each step doubles the light. 0 by default. */
  exposure?: number;
  /** By default `neutral`, which takes bright colours smoothly to white. `none` clips them. */
  toneMapping?: 'neutral' | 'none';
}

const bloomStrength = 0.245;

/** The `grading` uniform of `gradedDisplay`. */
export function writeGrading({ bloom = 1, exposure = 0, toneMapping }: Grading, into: Float32Array): Float32Array {
  into[0] = bloom * bloomStrength;
  into[1] = 2 ** exposure;
  into[2] = Number(toneMapping !== 'none');
  return into;
}
