/** Holds a socket to the server open for as long as this page lives. Settles once the server knows of the page. */
export function stayPresent(autosaveId: string, onServerStopped: () => void): Promise<void> {
  const url = new URL(`presence?autosave=${autosaveId}`, location.href);
  url.protocol = 'ws:';
  return new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onopen = () => {
      // A browser may drop a socket by itself, so only one that cannot be opened means that the server has gone.
      socket.onclose = () => void stayPresent(autosaveId, onServerStopped);
      resolve();
    };
    socket.onclose = () => {
      onServerStopped();
      resolve();
    };
  });
}
