import { callsThrough } from '../../../modules/protocol/call';
import { type DesktopBridge, type Host, hostCalls } from '../../../modules/protocol/host-api';
import { createBrowserHost } from './browser-host';

declare global {
  interface Window {
    /** Set by Electron's preload. */
    kunaiHost?: DesktopBridge;
  }
}

/** In a browser there is no native menu, so the editor draws its own file buttons. */
export const isDesktop: boolean = window.kunaiHost !== undefined;

let host: Host | undefined;

export function connectHost(): Host {
  const bridge = window.kunaiHost;
  return (host ??= bridge ? { ...callsThrough(hostCalls, bridge.call), onEvent: bridge.onEvent } : createBrowserHost());
}
