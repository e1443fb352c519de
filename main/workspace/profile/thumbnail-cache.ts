import { mkdir, readdir, readFile, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { bufferFilesOf, imageFilesOf } from '../../../modules/assets/models/gltf-buffers';
import { parseEffect } from '../../../modules/format/read';
import { mapReferences, referencedFiles, resolveReference } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { type CachedThumbnail, folderLimits } from '../../../modules/protocol/folder-api';
import { version } from '../../../package.json';
import type { FileAccess } from '../files/file-access';
import { effectExtensions, hasExtension } from '../files/file-types';
import { replaceFiles } from '../files/replace-files';
import { ageOf } from '../files/temporary';
import { versionOf } from '../files/version-of';

/** The browser's pictures, by content: a rename or a checkout draws nothing again, and a changed texture does. */
export class ThumbnailCache {
  /** Of textures, which many effects share. */
  private readonly hashes = new Map<string, { stamp: string; hash: string }>();
  private pruned: Promise<void> | undefined;

  constructor(
    private readonly folder: string,
    private readonly files: FileAccess,
    private readonly limit = folderLimits.thumbnails,
  ) {}

  async find(path: string): Promise<CachedThumbnail> {
    const key = versionOf(`${version} ${await this.contentOf(path, new Map())}`);
    const picture = await readFile(this.pathOf(key), 'base64').catch(() => undefined);
    // Those that were used last are kept longest.
    if (picture) await utimes(this.pathOf(key), new Date(), new Date()).catch(() => undefined);
    return { key, picture };
  }

  async keep(key: string, picture: string): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await replaceFiles([{ path: this.pathOf(key), content: Buffer.from(picture, 'base64') }]);
    await (this.pruned ??= this.prune());
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.webp`);
  }

  /** `seen` ends a cycle, and reads once an effect that is nested many times. */
  private async contentOf(path: string, seen: Map<string, string>): Promise<string> {
    if (!seen.has(path)) {
      seen.set(path, 'cycle');
      seen.set(
        path,
        await (hasExtension(path, effectExtensions) ? this.ofEffect(path, seen) : this.ofAsset(path, seen)),
      );
    }
    return seen.get(path)!;
  }

  private async ofEffect(path: string, seen: Map<string, string>): Promise<string> {
    const effect = parseEffect(new TextDecoder().decode(await this.files.readAsset(path)), path);
    const hashes = new Map<string, string>();
    for (const reference of referencedFiles(effect))
      hashes.set(reference, await this.contentOf(resolveReference(path, reference), seen).catch(() => 'missing'));
    return versionOf(serializeEffect(mapReferences(effect, (reference) => hashes.get(reference)!)));
  }

  private async ofAsset(path: string, seen: Map<string, string>): Promise<string> {
    const [stamp] = await this.files.assetStamps([path]);
    const known = this.hashes.get(path);
    if (known?.stamp === stamp) return known.hash;
    const bytes = await this.files.readAsset(path);
    const parts = hasExtension(path, ['gltf', 'glb'])
      ? [bufferFilesOf, imageFilesOf].flatMap((of) => of(path, bytes))
      : [];
    let hash = versionOf(bytes);
    if (parts.length === 0) this.hashes.set(path, { stamp, hash });
    for (const part of parts) hash += await this.contentOf(part, seen).catch(() => 'missing');
    return hash;
  }

  private async prune(): Promise<void> {
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name));
    if (paths.length <= this.limit) return;
    const aged = await Promise.all(paths.map(async (path) => ({ path, age: await ageOf(path) })));
    for (const { path } of aged.sort((a, b) => a.age - b.age).slice(this.limit)) await rm(path, { force: true });
  }
}
