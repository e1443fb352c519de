/** Calls a route of the server that served this page. Rejects with a message that is ready to show. */
export async function post(route: string, payload: unknown = null): Promise<Response> {
  const body = payload instanceof Blob ? payload : JSON.stringify(payload);
  const response = await fetch(route, { method: 'POST', body }).catch(() => {
    throw new Error('Kunai cannot be reached. Is it still running in its terminal?');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function postForJson<Reply>(route: string, payload?: unknown): Promise<Reply> {
  return (await post(route, payload)).json();
}
