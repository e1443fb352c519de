import { chore, groupSize, inScratch, outside, tableStart } from './calling';
import { header, statusWords } from './header';

/** Those of `calling.ts`, for the hand-written shaders. */
export const sharedConstants = Object.entries({
  GROUP_SIZE: groupSize,
  HEADER_WORDS: header.words,
  STATUS_WORDS: statusWords,
  COUNT_WORD: header.count,
  OFFERED_WORD: header.offered,
  BASE_WORD: header.base,
  TOTAL_WORD: header.total,
  TICKETS_WORD: tableStart.tickets,
  IN_SCRATCH: inScratch,
  OUTSIDE: outside,
  ...Object.fromEntries(Object.entries(chore).map(([name, code]) => [`CHORE_${name}`, code])),
})
  .map(([name, value]) => `const ${name} = ${value}u;`)
  .join('\n');
