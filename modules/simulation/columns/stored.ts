/** Where each part of a `StepInputs` lies when it is stored in a row. */

export const place = 0;
export const rate = 1;
export const allowance = 2;
export const distance = 3;
export const scale = 4;
export const largest = 5;
export const smallest = 6;
export const pose = 7;
export const numbers = 17;
