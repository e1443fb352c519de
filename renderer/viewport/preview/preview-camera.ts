import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { SavedCamera, setupFields } from '../../../modules/protocol/preview-setup';
import type { EffectDocument } from '../../document/effect-document';
import { overviewAngle } from './copies';
import type { FrameLoop } from './frame-loop';
import { orbit, pan, zoom, zoomFactor } from './orbit';
import { selectedIndex } from './selected-index';
import type { Settings } from './settings';
import type { Placement } from '../stage/stage';

/** To a micrometre, which keeps a saved camera readable. */
const rounded = (value: number): number => Number(value.toFixed(6)) || 0;

/** Where the preview looks, and how large its picture is. */
export class PreviewCamera {
  /** Of one side, in CSS pixels. */
  size = { width: 1, height: 1 };
  private angleBefore: number | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
    private readonly setup: Settings<typeof setupFields>,
  ) {}

  get placement(): Omit<SavedCamera, 'name'> | undefined {
    const camera = this.loop.scene?.camera;
    if (!camera) return undefined;
    // Its position follows from its orbit only when the view is asked for.
    camera.getViewMatrix(true);
    const [position, target] = [camera.position, camera.target].map(
      ({ x, y, z }) => [rounded(x), rounded(y), rounded(z)] as const,
    );
    return { position, target, fov: rounded((camera.fov * 180) / Math.PI) };
  }

  isAt({ position, target, fov }: SavedCamera): boolean {
    const now = this.placement;
    const wanted = [...position, ...target, fov];
    return !!now && [...now.position, ...now.target, now.fov].every((part, i) => Math.abs(part - wanted[i]) < 1e-4);
  }

  place(place: Placement): void {
    this.loop.request({ place });
  }

  lookThrough(saved: SavedCamera): void {
    if (this.setup.values.projection === 'pixels') this.setup.set('projection', 'perspective');
    this.place(saved);
  }

  /** By so many of the page's pixels. The view in pixels only pans. */
  drag(dx: number, dy: number, pans: boolean): void {
    const flat = this.loop.scene?.stage.pixelView;
    const { height } = this.size;
    this.move((camera) =>
      flat?.isOn ? flat.pan(dx, dy) : pans ? pan(camera, dx / height, dy / height) : orbit(camera, dx, dy),
    );
  }

  zoom(wheelPixels: number): void {
    const flat = this.loop.scene?.stage.pixelView;
    this.move((camera) => (flat?.isOn ? flat.zoomBy(1 / zoomFactor(wheelPixels)) : zoom(camera, wheelPixels)));
  }

  frameEffect(): void {
    this.loop.request({ frame: 'effect' });
  }

  /** Rises to see many instances, and comes down again for one. */
  frameInstances(count: number): void {
    this.move((camera) => {
      const own = this.angleBefore ?? camera.beta;
      camera.beta = count > 1 ? Math.min(own, overviewAngle) : own;
      this.angleBefore = count > 1 ? own : undefined;
    });
    this.frameEffect();
  }

  frameSelection(): void {
    this.loop.request({ frame: selectedIndex(this.document) ?? 'effect' });
  }

  move(change: (camera: ArcRotateCamera) => void): void {
    if (this.loop.scene) change(this.loop.scene.camera);
    this.loop.request();
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.loop.request();
  }
}
