import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { EffectDocument } from '../../document/effect-document';
import { burstFields } from './burst';
import type { FrameLoop } from './frame-loop';
import { selectedIndex } from './selected-index';
import { Settings } from './settings';

/** Emits from the selected system, as a game's `emit` call would. */
export class BurstTool {
  readonly settings = new Settings(burstFields);
  /** A click in the scene fires a burst there. A drag always moves the camera. */
  isAiming = false;

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
  ) {}

  toggleAiming(): void {
    this.isAiming = !this.isAiming;
    this.loop.notify();
  }

  /** At a place in the world, or else from the system's shape. */
  fire(place?: Vector3): void {
    const systemIndex = selectedIndex(this.document);
    if (systemIndex === undefined) return;
    const burst = { systemIndex, settings: this.settings.values, place };
    this.loop.request({ bursts: [...(this.loop.pending?.bursts ?? []), burst] });
  }
}
