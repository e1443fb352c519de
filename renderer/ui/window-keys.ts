import type { ReactiveControllerHost } from 'lit';

/** Gives an element the keys that are pressed anywhere in the window, for as long as it is in the page. */
export function listenToWindowKeys(host: ReactiveControllerHost, pressed: (event: KeyboardEvent) => void): void {
  host.addController({
    hostConnected: () => window.addEventListener('keydown', pressed),
    hostDisconnected: () => window.removeEventListener('keydown', pressed),
  });
}
