/** A request, once the engine's hooks have had their say. Its URL is absolute. */
export type FileRequest = Pick<RequestInit, 'headers' | 'credentials'> & { readonly url: string };

export interface Download {
  readonly bytes: Uint8Array;
  readonly redirectedTo?: string;
}

/** Asks for Node's modules by a call, since a game's bundler would follow an import. */
const node = globalThis.process?.getBuiltinModule;
/** Or a worker. A test's mock of the DOM is none. */
export const isPage = !node || 'ImageBitmap' in globalThis;

export const isAbsolute = (url: string): boolean => /^[a-z][\w+.-]*:|^[/\\]{2}/i.test(url);

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** In Node, what has no scheme is a path. */
export function urlOf(place: URL | string): string {
  const text = String(place);
  if (isPage || /^[a-z][\w+.-]+:/i.test(text)) return text;
  const { isAbsolute, sep } = node('path');
  return isAbsolute(text) ? node('url').pathToFileURL(text).href : encodePath(text.replaceAll(sep, '/'));
}

/** From the page, or from Node's working folder. */
export const absoluteUrl = (url: string): string =>
  isPage ? new Request(url).url : new URL(url, node('url').pathToFileURL('./')).href;

/** Stops at the limit, whatever length the server declared. Rejects with the cause. */
export async function download({ url, ...init }: FileRequest, limit: number, signal: AbortSignal): Promise<Download> {
  const response =
    !!node && url.startsWith('file:')
      ? await (await import('./open-file')).openFile(url, signal)
      : await fetch(url, { ...init, signal });
  const reader = response.body?.getReader();
  const refuse = (cause: string): never => {
    reader?.cancel().catch(() => {});
    throw new Error(cause);
  };
  if (!response.ok) refuse(`the server answered ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html'))
    refuse('the server sent a web page, as many do for a file that is not there');
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, piece; (piece = (await reader?.read())?.value); pieces.push(piece))
    if ((size += piece.length) > limit) refuse(`it is larger than the limit of ${limit / 2 ** 20} MiB`);
  const bytes = new Uint8Array(await new Blob(pieces).arrayBuffer());
  return { bytes, redirectedTo: response.redirected ? response.url : undefined };
}
