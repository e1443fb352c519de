import { dequal } from 'dequal';
import type { Host } from '../../../modules/protocol/host-api';
import { messageOf } from '../../document/messages';
import { Store } from '../../document/store';
import { Painter } from './painter';

/** What flies past in a scroll is not worth a look. */
const settleMilliseconds = 80;

export interface Thumbnail {
  readonly url?: string;
  readonly problem?: string;
}

const urlOf = (picture: string): string => `data:image/webp;base64,${picture}`;

/** The pictures of the files in view: from the profile if they are there, and otherwise drawn one by one. */
export class Thumbnails extends Store {
  private readonly byKey = new Map<string, Thumbnail>();
  /** What each file shows, which stays until a newer picture is ready. */
  private readonly shown = new Map<string, Thumbnail>();
  /** Of the files that were looked up since the last change on disk. None for one that cannot be read. */
  private keys = new Map<string, string | undefined>();
  private wanted: readonly string[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDrawing = false;

  constructor(
    private readonly host: Pick<Host, 'thumbnail' | 'keepThumbnail' | 'readAsset'>,
    private readonly painter: Pick<Painter, 'draw'> = new Painter((path) => host.readAsset(path)),
  ) {
    super();
  }

  of(path: string): Thumbnail | undefined {
    return this.shown.get(path);
  }

  /** In the order in which they are to come. */
  want(paths: readonly string[]): void {
    if (dequal(paths, this.wanted)) return;
    this.wanted = paths;
    this.lookSoon();
  }

  /** Any file may be the texture of any effect, or be nested in it. */
  checkAgain(): void {
    this.keys = new Map();
    this.lookSoon();
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      await Promise.all(this.wanted.filter((path) => !this.keys.has(path)).map((path) => this.lookUp(path)));
      void this.drawMissing();
    }, settleMilliseconds);
  }

  private async lookUp(path: string): Promise<void> {
    const { keys } = this;
    keys.set(path, undefined);
    try {
      const { key, picture } = await this.host.thumbnail(path);
      keys.set(path, key);
      if (picture) this.byKey.set(key, { url: urlOf(picture) });
    } catch (error) {
      if (keys === this.keys) this.shown.set(path, { problem: messageOf(error) });
    }
    this.publish();
  }

  private async drawMissing(): Promise<void> {
    if (this.isDrawing) return;
    this.isDrawing = true;
    for (let path; (path = this.wanted.find((each) => this.isMissing(each)));) {
      const key = this.keys.get(path)!;
      const drawn = await this.painter.draw(path).then(
        (picture) => ({ picture, problem: undefined }),
        (error) => ({ picture: undefined, problem: messageOf(error) }),
      );
      // The picture may be of a newer text than the key, and must not be kept under it.
      const now = await this.host.thumbnail(path).catch(() => undefined);
      if (now?.key !== key) {
        await this.lookUp(path);
        continue;
      }
      const { picture, problem } = drawn;
      this.byKey.set(key, picture ? { url: urlOf(picture) } : { problem });
      this.publish();
      // A profile that cannot be written only means drawing it again next time.
      if (picture) await this.host.keepThumbnail({ key, picture }).catch(() => undefined);
    }
    this.isDrawing = false;
  }

  private isMissing(path: string): boolean {
    const key = this.keys.get(path);
    return key !== undefined && !this.byKey.has(key);
  }

  private publish(): void {
    for (const [path, key] of this.keys) {
      const thumbnail = this.byKey.get(key!);
      if (thumbnail) this.shown.set(path, thumbnail);
    }
    this.changed();
  }
}
