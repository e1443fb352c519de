/** How many test files run at once. On two cores, the third works while another waits for a browser or a process. */
export const workers = 3;
