import type { Host } from '../../modules/protocol/host-api';
import type { EffectDocument } from './effect-document';
import { Store } from './store';

/** Reads textures, models and their parts, and changes when anything that was made of them is out of date. */
export class AssetFiles extends Store {
  /** Counts those changes. */
  version = 0;
  /** How each file stood just before it was first read. */
  private stamps = new Map<string, Promise<string>>();

  constructor(
    private readonly host: Pick<Host, 'readAsset' | 'assetStamps'>,
    document: EffectDocument,
  ) {
    super();
    let { generation } = document;
    document.subscribe(() => {
      if (document.generation === generation) return;
      ({ generation } = document);
      this.reload();
    });
  }

  readonly read = async (path: string): Promise<Uint8Array<ArrayBuffer>> => {
    if (!this.stamps.has(path)) this.stamps.set(path, this.stampOf(path));
    await this.stamps.get(path);
    return this.host.readAsset(path);
  };

  reload(): void {
    this.stamps = new Map();
    this.version++;
    this.changed();
  }

  /** Reloads if a file that was read has since changed, come or gone. */
  async checkDisk(): Promise<void> {
    const { stamps } = this;
    if (stamps.size === 0) return;
    const paths = [...stamps.keys()];
    const before = await Promise.all(stamps.values());
    const now = await this.host.assetStamps(paths);
    if (stamps === this.stamps && now.some((stamp, i) => stamp !== before[i])) this.reload();
  }

  private async stampOf(path: string): Promise<string> {
    const [stamp] = await this.host.assetStamps([path]).catch(() => ['']);
    return stamp;
  }
}
