/** The first columns of an instance's row. */
import { numbers } from './stored';

/** Where it was last located, where its last step ended, and where the frame in hand began. */
export const now = 0;
export const stepped = numbers;
export const frameStart = 2 * numbers;
export const columns = 3 * numbers;
