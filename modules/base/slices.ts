/** Long work is cut into slices, with room for a frame between them. */
export const sliceMilliseconds = 3;

export function nextTask(): Promise<unknown> {
  return new Promise((resume) => setTimeout(resume));
}
