import type { Host } from '../../../modules/protocol/host-api';
import { createBrowserHost } from './browser-host';

declare global {
  interface Window {
    /** Set by Electron's preload. */
    kunaiHost?: Host;
  }
}

/** In a browser there is no native menu, so the editor draws its own file buttons. */
export const isDesktop: boolean = window.kunaiHost !== undefined;

let host: Host | undefined;

export function connectHost(): Host {
  return (host ??= window.kunaiHost ?? createBrowserHost());
}
