import { FileToolsOptions } from '@babylonjs/core/Misc/fileTools.js';
import { WebRequest } from '@babylonjs/core/Misc/webRequest.js';
import { absoluteUrl, type FileRequest, isAbsolute } from '../runtime/prefab/download';

/**
 * Applies Babylon's URL hooks, in its own order. Its `LoadFile` does not run in Node and puts `BaseUrl` before an
 * absolute URL too, and its `FetchAsync` cannot be cancelled.
 */
export function requestFor(given: string): FileRequest {
  const { BaseUrl, PreprocessUrl } = FileToolsOptions;
  const path = PreprocessUrl(given);
  // Else a reference such as `.example.com/a.png` would lengthen the name of a bare host.
  const slash = /\/\/[^/]*$/.test(BaseUrl) && path[0] !== '/' ? '/' : '';
  let url = isAbsolute(path) ? path : BaseUrl + slash + path;
  const headers = Object.entries<string>(WebRequest.CustomRequestHeaders).filter(([, value]) => value);
  const request = Object.assign(new EventTarget() as XMLHttpRequest, {
    setRequestHeader: (...header: [string, string]) => void headers.push(header),
  });
  for (const modify of WebRequest.CustomRequestModifiers) {
    const changed = modify(request, url);
    if (typeof changed === 'string') url = changed;
  }
  return { url: absoluteUrl(url), headers, credentials: request.withCredentials ? 'include' : 'same-origin' };
}
