import type { HostCall } from '../../modules/protocol/host-payloads';

/** The IPC channel of a call from the page, or of the events that go to it. */
export const channelOf = (name: HostCall | 'event'): string => `kunai:${name}`;

/** Failures travel as values, because Electron prefixes the message of a thrown error with its own words. */
export type Reply<Value> = { value: Value } | { failure: string };
