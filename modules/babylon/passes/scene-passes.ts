import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import { lazy } from '../../base/lazy';
import { memoized } from '../../base/memoized';
import type { Draw } from '../../runtime/draws/draw';
import { destinationOf } from '../../runtime/passes/destination';
import type { ExtraPasses } from './extra-passes';
import type { PassView } from './pass-view';

/** Particles that are drawn straight into the scene need none of this code. */
export const passCode = lazy(() => import('./extra-passes'));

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
  route({ needs, renderingGroupId }: Omit<Draw, 'call'>): Destination {
    const destination = this.countsOverdraw ? 'overdraw' : destinationOf(needs);
    if (destination !== 'scene' || needs.depth) this.extra!.start(destination, needs.resolutionScale, renderingGroupId);
    return destination;
  }
}
