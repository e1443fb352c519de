/** Its message is the whole cause: the file is not simply damaged. */
export class UnsupportedError extends Error {}
