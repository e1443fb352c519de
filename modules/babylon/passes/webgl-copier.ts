import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { BlitFormats, blitViewport } from '../../runtime/passes/blit';
import { inTurn } from '../shading/eyes';
import { boundFramebufferOf, type LeftWebGlPass as Pass, leaveWebGlPass } from '../target-internals';
import { type Copier, depthCopy, pictureCopy } from './copier';
import { depthFormat, floatDepth, type Format } from './targets';
import type { ViewTargets } from './view-targets';

const [depth16, depth24, depth24Stencil, floatDepthStencil] = [
  Constants.TEXTUREFORMAT_DEPTH16,
  Constants.TEXTUREFORMAT_DEPTH24,
  Constants.TEXTUREFORMAT_DEPTH24_STENCIL8,
  Constants.TEXTUREFORMAT_DEPTH32FLOAT_STENCIL8,
].map(depthFormat);

/** The likeliest first. A browser gives a canvas a stencil whether it was asked to or not. */
function depthFormatsOf({ gl, framebuffer, target }: Pass): Format[] {
  // The attachments of a headset's framebuffer cannot be asked for.
  if (!framebuffer || !(target?.texture || target?.depthStencilTexture)) return [depth24Stencil, depth24, depth16];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  const ask = (attachment: number, name: number): unknown =>
    gl.getFramebufferAttachmentParameter(gl.READ_FRAMEBUFFER, attachment, name);
  if (!ask(gl.DEPTH_ATTACHMENT, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)) return [];
  const hasStencil = ask(gl.STENCIL_ATTACHMENT, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  const bits = ask(gl.DEPTH_ATTACHMENT, gl.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  if (hasStencil) return bits === 32 ? [floatDepthStencil, depth24Stencil] : [depth24Stencil];
  return bits === 16 ? [depth16] : bits === 32 ? [floatDepth, depth24] : [depth24, depth24Stencil];
}

function pictureFormatsOf({ gl, target }: Pass): Format[] {
  const samplingMode = Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
  const [rgb, rgba] = [Constants.TEXTUREFORMAT_RGB, Constants.TEXTUREFORMAT_RGBA];
  const { texture } = target ?? {};
  const own = texture && {
    samplingMode,
    type: texture.type,
    format: texture.format < 0 ? rgba : texture.format,
  };
  if (own) return [own, { ...own, useSRGBBuffer: true }];
  return (gl.getContextAttributes()?.alpha ? [rgba, rgb] : [rgb, rgba]).map((format) => ({ samplingMode, format }));
}

export class WebGlCopier implements Copier<Pass> {
  readonly ready = true;
  private readonly formats = new BlitFormats<Format>();

  constructor(private readonly engine: ThinEngine) {}

  leavePass(): Pass {
    return leaveWebGlPass(this.engine);
  }

  copyDepth(from: Pass, targets: ViewTargets): boolean {
    return this.copy(from, targets, depthCopy, depthFormatsOf);
  }

  copyPicture(from: Pass, targets: ViewTargets): boolean {
    return this.copy(from, targets, pictureCopy, pictureFormatsOf);
  }

  private copy(from: Pass, targets: ViewTargets, name: string, formatsOf: (pass: Pass) => Format[]): boolean {
    const blit = inTurn.eyes ? this.blitEyes : this.blit;
    const candidates = (): Format[] => {
      const formats = formatsOf(from);
      from.gl.bindFramebuffer(from.gl.READ_FRAMEBUFFER, boundFramebufferOf(this.engine));
      return formats;
    };
    return this.formats.copy(from, name, candidates, (format) => blit.call(this, from, targets, name, format));
  }

  /** A multiview framebuffer cannot be read, but each layer of its textures can. */
  private blitEyes(
    { gl, framebuffer, x, y, width, height }: Pass,
    targets: ViewTargets,
    name: string,
    format: Format,
  ): void {
    const [attachment, bits] = format.depth
      ? [gl.DEPTH_ATTACHMENT, gl.DEPTH_BUFFER_BIT]
      : [gl.COLOR_ATTACHMENT0, gl.COLOR_BUFFER_BIT];
    const reader = gl.createFramebuffer();
    targets.bind(targets.obtain(name, format));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    const layers = gl.getFramebufferAttachmentParameter(
      gl.READ_FRAMEBUFFER,
      attachment,
      gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
    );
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reader);
    for (const eye of [0, 1]) {
      gl.framebufferTextureLayer(gl.READ_FRAMEBUFFER, attachment, layers, 0, eye);
      gl.blitFramebuffer(x, y, x + width, y + height, eye * width, 0, (eye + 1) * width, height, bits, gl.NEAREST);
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, boundFramebufferOf(this.engine));
    gl.deleteFramebuffer(reader);
  }

  private blit(from: Pass, targets: ViewTargets, name: string, format: Format): void {
    blitViewport(from, !!format.depth, (spare) => {
      targets.bind(targets.obtain(spare ? `resolved ${name}` : name, format, 1, spare));
      return boundFramebufferOf(this.engine);
    });
  }
}
