import { dequal } from 'dequal';

/** The textures, models and materials that a conversion writes, all in one folder and each under a name of its own. */
export class OutputFiles {
  /** By path from the converted file, with `/`. */
  readonly contents = new Map<string, Uint8Array | string>();
  private readonly taken = new Set<string>();
  private readonly shared = new Map<string, string[]>();

  constructor(private readonly folder: string) {}

  /** Returns the path. */
  add(name: string, extension: string, content: Uint8Array | string): string {
    const path = this.reserve(name, extension);
    this.contents.set(path, content);
    return path;
  }

  /** As `add`, but a file that has the same name and content is not written again. */
  share(name: string, extension: string, content: Uint8Array | string): string {
    const namesakes = remembered(this.shared, `${name}.${extension}`, () => []);
    const same = namesakes.find((path) => dequal(this.contents.get(path), content));
    return same ?? namesakes[namesakes.push(this.add(name, extension, content)) - 1];
  }

  /** A new path, which is valid on every platform, and distinct where letter case is not. */
  reserve(name: string, extension: string): string {
    const stem =
      name
        .replace(/[^\p{L}\p{N} _()+-]/gu, '_')
        .slice(0, 60)
        .trim()
        .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_') || 'file';
    let file = `${stem}.${extension}`;
    for (let copy = 2; this.taken.has(file.toLowerCase()); copy++) file = `${stem} ${copy}.${extension}`;
    this.taken.add(file.toLowerCase());
    return `${this.folder}/${file}`;
  }
}

export function remembered<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}
