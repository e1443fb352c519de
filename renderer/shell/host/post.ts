/** Calls a route of the server that served this page. Rejects with a message that is ready to show. */
export async function post<Reply>(route: string, payload: unknown = null): Promise<Reply> {
  const body = payload instanceof Blob ? payload : JSON.stringify(payload);
  const response = await fetch(route, { method: 'POST', body }).catch(() => {
    throw new Error('Kunai cannot be reached. Is it still running in its terminal?');
  });
  if (!response.ok) throw new Error(await response.text());
  const isBytes = response.headers.get('Content-Type') === 'application/octet-stream';
  return isBytes ? (new Uint8Array(await response.arrayBuffer()) as Reply) : response.json();
}
