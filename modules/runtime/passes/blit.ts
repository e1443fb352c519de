/** Copies what a WebGL pass has drawn so far, which costs the same however much that is. */
import type { Size } from './target-cache';

/** A framebuffer, and the viewport in it. */
export interface BlitSource extends Size {
  readonly gl: WebGL2RenderingContext;
  readonly framebuffer: WebGLFramebuffer | null;
  readonly x: number;
  readonly y: number;
}

/** `bind` binds the copy, or with a size a spare target like it, and gives its framebuffer. */
export function blitViewport(
  { gl, framebuffer, x, y, width, height }: BlitSource,
  isDepth: boolean,
  bind: (spare?: Size) => WebGLFramebuffer | null,
): void {
  const [right, top] = [x + width, y + height];
  const bits = isDepth ? gl.DEPTH_BUFFER_BIT : gl.COLOR_BUFFER_BIT;
  const blitTo = (target: WebGLFramebuffer | null, left: number, bottom: number): void => {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    // Resolving several attachments leaves the last one to be read.
    if (framebuffer && !isDepth) gl.readBuffer(gl.COLOR_ATTACHMENT0);
    gl.blitFramebuffer(x, y, right, top, left, bottom, left + width, bottom + height, bits, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, (framebuffer = target));
  };
  // Samples are resolved only in place.
  if (x !== 0 || y !== 0) blitTo(bind({ width: right, height: top }), x, y);
  blitTo(bind(), 0, 0);
}

/** A blit needs the very format of its source. No call tells that for sure, so the first of each is checked. */
export class BlitFormats<Format> {
  /** For each framebuffer, and each of its copies: the format that worked, or null. */
  private readonly known = new WeakMap<object, Record<string, Format | null>>();

  /** Says whether the device let it. The likeliest candidate comes first. */
  copy(
    { gl, framebuffer }: BlitSource,
    name: string,
    candidates: () => Format[],
    blit: (format: Format) => void,
  ): boolean {
    const known = this.known.get(framebuffer ?? gl) ?? {};
    if (known[name]) blit(known[name]);
    else if (known[name] === undefined) {
      const works = (format: Format): boolean => {
        while (gl.getError() !== gl.NO_ERROR);
        blit(format);
        return gl.getError() === gl.NO_ERROR;
      };
      const found = candidates().find(works);
      if (gl.isContextLost()) return false;
      known[name] = found ?? null;
      this.known.set(framebuffer ?? gl, known);
    }
    return !!known[name];
  }
}
