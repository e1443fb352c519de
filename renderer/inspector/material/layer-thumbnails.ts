import { dequal } from 'dequal';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { PictureRequest } from './layer-pictures';

/** A drag changes the material in every frame, and the viewport comes first. */
const pauseMilliseconds = 120;

/** All that the pictures depend on. */
const keyOf = ({ effect, system, module, layers, life, files }: PictureRequest): unknown[] => [
  ...[system[module], system.textureSheetAnimation, system.customData],
  ...[effect.parameters, layers, life, files],
];

/** Keeps a canvas for each layer up to date, while its element is on screen. */
export class LayerThumbnails implements ReactiveController {
  /** Why the last pictures could not be drawn. */
  fault = '';
  private readonly canvases = new Map<string | undefined, HTMLCanvasElement>();
  private readonly watcher = new IntersectionObserver((entries) => {
    this.isSeen = entries.at(-1)!.isIntersecting;
    this.hostUpdated();
  });
  private isSeen = false;
  private isDrawing = false;
  private wanted?: unknown[];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ReactiveElement,
    /** There is none once its system has gone. */
    private readonly request: () => PictureRequest | undefined,
    private readonly readBytes: ReadBytes,
  ) {
    host.addController(this);
  }

  canvasOf(layer: string | undefined): HTMLCanvasElement {
    if (!this.canvases.has(layer)) this.canvases.set(layer, document.createElement('canvas'));
    return this.canvases.get(layer)!;
  }

  hostConnected(): void {
    this.watcher.observe(this.host);
  }

  hostDisconnected(): void {
    this.watcher.disconnect();
    this.isSeen = false;
    this.wanted = undefined;
    clearTimeout(this.timer);
  }

  hostUpdated(): void {
    const request = this.isSeen && !this.isDrawing && this.request();
    if (!request) return;
    const key = keyOf(request);
    if (dequal(key, this.wanted)) return;
    this.wanted = key;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.draw(request), pauseMilliseconds);
  }

  private async draw(request: PictureRequest): Promise<void> {
    this.isDrawing = true;
    try {
      const { drawLayers } = await import('./layer-pictures');
      for (const [i, picture] of (await drawLayers(request, this.readBytes)).entries()) {
        const { width, height } = picture;
        const canvas = Object.assign(this.canvasOf(request.layers[i]), { width, height });
        canvas.getContext('2d')!.putImageData(picture, 0, 0);
      }
      this.fault = '';
    } catch (error) {
      this.fault = (error as Error).message;
    }
    this.isDrawing = false;
    this.host.requestUpdate();
  }
}
