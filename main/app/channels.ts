/** The IPC channel of a call from the page. */
export const channelOf = (name: string): string => `kunai:call:${name}`;

export const eventChannel = 'kunai:event';

/** Only the preload sets `droppedPath`, and only from a file that came from the user. */
export type Request = { payload?: unknown; droppedPath?: string };

/** Failures travel as values, because Electron prefixes the message of a thrown error with its own words. */
export type Reply = { value: unknown } | { failure: string };
