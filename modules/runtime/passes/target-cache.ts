export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Frames for which an unused target is kept, so that an effect which comes and goes allocates nothing. */
const framesKept = 300;

/** The targets of one view, made when first asked for. */
export class TargetCache<Target extends { dispose(): void }, Format> {
  /** That of the view, in pixels. */
  size: Size = { width: 1, height: 1 };
  private readonly entries = new Map<string, Size & { target: Target; format: Format; usedAt: number }>();

  constructor(
    private readonly create: (name: string, size: Size, format: Format) => Target,
    private readonly frame: () => number,
  ) {}

  /** What it held is lost if its size or its format has changed. */
  obtain(name: string, format: Format, scale = 1, size = this.size): Target {
    const width = Math.max(1, Math.round(size.width * scale));
    const height = Math.max(1, Math.round(size.height * scale));
    let entry = this.entries.get(name);
    if (entry?.format !== format || entry.width !== width || entry.height !== height) {
      entry?.target.dispose();
      entry = { target: this.create(name, { width, height }, format), width, height, format, usedAt: 0 };
      this.entries.set(name, entry);
    }
    entry.usedAt = this.frame();
    return entry.target;
  }

  get(name: string): Target | undefined {
    return this.entries.get(name)?.target;
  }

  /** Frees those that have not been used for a while, and says whether any are left. */
  trim(frames = framesKept): boolean {
    for (const [name, { target, usedAt }] of this.entries) {
      if (this.frame() - usedAt < frames) continue;
      target.dispose();
      this.entries.delete(name);
    }
    return this.entries.size > 0;
  }
}
