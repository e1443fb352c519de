import type { HostCall } from '../host-payloads';

/** Every IPC channel between the page and the main process. */
export const channels = {
  launchFile: 'kunai:launch-file',
  open: 'kunai:open',
  chooseSavePath: 'kunai:choose-save-path',
  save: 'kunai:save',
  chooseImage: 'kunai:choose-image',
  chooseModel: 'kunai:choose-model',
  readAsset: 'kunai:read-asset',
  confirmUnsaved: 'kunai:confirm-unsaved',
  showDocumentState: 'kunai:show-document-state',
  close: 'kunai:close',
  event: 'kunai:event',
} as const satisfies Record<HostCall | 'event', string>;

/** Failures travel as values, because Electron prefixes the message of a thrown error with its own words. */
export type Reply<Value> = { value: Value } | { failure: string };
