import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import { stepsIn } from '../../../modules/simulation/clock';
import type { Driver } from './drive-parameters';
import { type PreviewPath, pathPose } from './preview-path';

type Flown = Pick<ToolInstance, 'root' | 'time' | 'restart' | 'seek' | 'advance'>;

/** Runs an instance's clock and flies it along the preview path, so that every step ends on the path exactly. */
export class PathFollower {
  /** The time fed in, which may lie between two steps. */
  private seconds = 0;

  constructor(
    private readonly instance: Flown,
    private readonly previewPath: PreviewPath,
    private readonly step: number,
    private readonly driver?: Driver,
  ) {}

  /** Whether its steps take anything from here. */
  private get steers(): boolean {
    return this.previewPath.path !== 'none' || !!this.previewPath.carrier || !!this.driver?.isActive;
  }

  /** For a frame in which no time passes. */
  hold(): void {
    this.driver?.drive(this.seconds, this.seconds);
  }

  restart(): void {
    this.moveTo(0);
    this.instance.restart();
  }

  /** An instance replays only the moves that it has made, so the way ahead has to be flown. */
  seek(seconds: number): void {
    const { instance, step } = this;
    if (this.steers && seconds > instance.time) {
      instance.seek((this.seconds = instance.time));
      this.advance(stepsIn(seconds, step) * step - this.seconds);
    }
    instance.seek(seconds);
    this.moveTo(instance.time);
  }

  advance(seconds: number): void {
    const { step } = this;
    const end = this.seconds + seconds;
    if (this.steers) for (let n = stepsIn(this.seconds, step) + 1; n <= stepsIn(end, step); n++) this.flyTo(n * step);
    this.flyTo(end);
  }

  private flyTo(seconds: number): void {
    const elapsed = seconds - this.seconds;
    if (elapsed <= 0) return;
    this.moveTo(seconds, this.seconds);
    this.instance.advance(elapsed);
  }

  private moveTo(seconds: number, from = seconds): void {
    const { root } = this.instance;
    const stand = pathPose(this.previewPath, (this.seconds = seconds));
    const onBone = this.previewPath.carrier?.carry(seconds, stand);
    if (onBone) onBone.decomposeToTransformNode(root);
    else {
      root.position.fromArray(stand.position);
      root.rotationQuaternion = null;
      root.rotation.y = stand.heading;
      root.scaling.setAll(1);
    }
    this.driver?.drive(from, seconds);
  }
}
