import type { ReadBytes } from '../../assets/read-bytes';
import { limits } from '../../base/limits';
import { type Share, share } from '../../base/share';
import type { Adapter } from '../adapter';
import type { FileWarning, LoadOptions } from '../api';
import { absoluteUrl, type Download, download, encodePath, type FileRequest, isAbsolute, urlOf } from './download';

/** Resolves `.` and `..`, and joins slashes. `pathe` stays out of a game's first download. */
function normalize(path: string): string {
  const parts: string[] = [];
  for (const [i, part] of path.split(/[/\\]/).entries()) {
    if (part === '..' && parts.at(-1) && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part || i === 0)) parts.push(part);
  }
  return parts.join('/');
}

/**
 * A reference is a path and never a URL, so an effect cannot send the game to another host. The result is relative if
 * `url` is, since that is how the game's hooks know its other files.
 */
function beside(url: string, reference: string): string {
  const path = encodePath(reference).replace(/^\/+/, '');
  return isAbsolute(url) ? new URL(`./${path}`, absoluteUrl(url)).href : normalize(/^([^?#]*\/)?/.exec(url)![0] + path);
}

/** One prefab's requests. The prefabs of a scene share a file by its final URL, for as long as one of them holds it. */
export class Downloads {
  private readonly shares: [reference: string, Share][] = [];
  private readonly life = new AbortController();
  private effectUrl = '';

  constructor(
    private readonly adapter: Adapter,
    private readonly options: LoadOptions,
  ) {}

  /** It is never shared, so loading an effect again gives what was saved since. */
  async readEffect(place: URL | string): Promise<Uint8Array> {
    const url = urlOf(place);
    const request = await this.requestFor(url, undefined);
    const { bytes, redirectedTo } = await download(request, limits.bundleBytes, this.life.signal);
    // Where a hook has changed the URL, it will change those of the files too.
    if (!/^(data|blob):/.test(url)) this.effectUrl = (request.url === absoluteUrl(url) && redirectedTo) || url;
    return bytes;
  }

  readonly readBytes: ReadBytes = async (reference) => {
    const { rootUrl } = this.options;
    const url = beside(rootUrl ? urlOf(rootUrl).replace(/\/?$/, '/') : this.effectUrl, reference);
    const request = await this.requestFor(url, normalize(reference));
    const start = (): { stop: AbortController; done: Promise<Download> } => {
      const stop = new AbortController();
      return { stop, done: download(request, limits.imageBytes, stop.signal) };
    };
    const shared = share(this.adapter, request.url, [], start, ({ stop }) => stop.abort());
    this.shares.push([reference, shared]);
    shared.value.done.catch(shared.forget);
    return (await shared.value.done).bytes;
  };

  /** So that a later load asks again for a file that came damaged. With a glTF, that may be any of its parts. */
  forget({ reference }: FileWarning): void {
    for (const [own, { forget }] of this.shares) if (own === reference || /\.gl(b|tf)$/i.test(reference)) forget();
  }

  /** Cancels the requests that no other prefab waits for. */
  release(): void {
    this.life.abort();
    for (const [, { release }] of this.shares.splice(0)) release();
  }

  private async requestFor(url: string, path: string | undefined): Promise<FileRequest> {
    const { signal } = this.life;
    signal.throwIfAborted();
    const resolved = await this.options.resolveUrl?.(url, path);
    signal.throwIfAborted();
    return this.adapter.requestFor(String(resolved ?? url));
  }
}
