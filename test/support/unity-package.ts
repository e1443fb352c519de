/** `.unitypackage` files, laid out as Unity writes them. */
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar/header';
import { guidInMeta } from '../../modules/authoring/unity/format/read-yaml';
import type { Files } from './unity-project';

export type TarEntry = HeaderData & { path: string; content?: string | Uint8Array };

export function tarOf(entries: readonly TarEntry[]): Buffer {
  const blocks = entries.flatMap(({ content = '', ...data }) => {
    const [head, body] = [Buffer.alloc(512), Buffer.from(content)];
    new Header({ type: 'File', mode: 0o644, size: body.length, ...data }).encode(head);
    return [head, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** Of the files that have a `.meta`. */
export function entriesOf(files: Files): TarEntry[] {
  return Object.entries(files).flatMap(([path, content]): TarEntry[] => {
    const meta = files[`${path}.meta`];
    if (meta === undefined) return [];
    const guid = guidInMeta(Buffer.from(meta));
    return [
      { path: `${guid}/`, type: 'Directory' },
      { path: `${guid}/asset`, content },
      { path: `${guid}/asset.meta`, content: meta },
      { path: `${guid}/pathname`, content: path },
    ];
  });
}

export const packageOf = (files: Files, ...more: TarEntry[]) => gzipSync(tarOf([...entriesOf(files), ...more]));
