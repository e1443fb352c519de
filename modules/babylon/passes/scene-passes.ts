import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import { lazy } from '../../base/lazy';
import { memoized } from '../../base/memoized';
import type { Needs } from '../../compiler/draw-style';
import type { Draw } from '../../runtime/draws/draw';
import type { ExtraPasses } from './extra-passes';
import type { PassView } from './pass-view';

/** Particles that are drawn straight into the scene need none of this code. */
export const passCode = lazy(() => import('./extra-passes'));

export function needsPasses({ depth, resolutionScale, distorts }: Needs): boolean {
  return depth || distorts || resolutionScale < 1;
}

/** Says where each of a scene's particle meshes is drawn. */
export class ScenePasses {
  static readonly of = memoized((scene: Scene) => new ScenePasses(scene));

  /** Sends every particle to the overdraw count, in place of the picture. */
  countsOverdraw = false;
  /** A draw of more additive particles than this splats the tiny ones. With fewer, the extra passes cost more than they save. */
  splatsFrom = 150_000;
  /** The one that is being drawn. */
  view?: PassView;
  /** There once an effect has had a model. */
  lendModels?: (view: PassView) => void;
  private made?: ExtraPasses;

  private constructor(private readonly scene: Scene) {}

  /** There once `passCode` has loaded. */
  get extra(): ExtraPasses | undefined {
    return (this.made ??= passCode.loaded && new passCode.loaded.ExtraPasses(this.scene, this));
  }

  /** Whether the passes for the meshes routed so far are compiled. */
  get ready(): boolean {
    return this.made?.ready ?? true;
  }

  /** Also starts compiling the passes that it needs. */
  route({ needs: { depth, resolutionScale, distorts }, renderingGroupId }: Omit<Draw, 'call'>): Destination {
    const apart = distorts ? 'distortion' : resolutionScale < 1 ? 'layer' : 'scene';
    const destination = this.countsOverdraw ? 'overdraw' : apart;
    if (destination !== 'scene' || depth) this.extra!.start(destination, resolutionScale, renderingGroupId);
    return destination;
  }
}
