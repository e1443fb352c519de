import type { Draw } from '../../runtime/draws/draw';
import { BlitFormats } from '../../runtime/passes/blit';
import type { Stage, View } from '../view';
import { createTriangle, quadMaterial, type QuadName } from './screen-quads';
import type { Format } from './targets';
import { ViewPasses } from './view-passes';

/** The extra passes that particles need: the scene's depth, small layers and distortion. */
export class ExtraPasses {
  readonly triangle = createTriangle();
  readonly formats = new BlitFormats<Format>();
  /** By the size of the view, and how deep in other renders it lies. */
  private readonly views = new Map<string, ViewPasses>();

  constructor(private readonly stage: Stage) {}

  /** Starts compiling those that a draw needs, and says whether they are ready. */
  start({ resolutionScale, distorts }: Draw['needs']): boolean {
    const isCompiled = (name: QuadName): boolean => quadMaterial(this.stage, name).isCompiled;
    if (distorts) return +isCompiled('eyeDepth') + +isCompiled('bend') === 2;
    return resolutionScale < 1 ? +isCompiled('reducedDepth') + +isCompiled('upsample') === 2 : isCompiled('eyeDepth');
  }

  enter(view: View, depth: number): ViewPasses {
    if (view.extra) return view.extra as ViewPasses;
    const key = `${depth} ${ViewPasses.sizeOf(view)}`;
    if (!this.views.has(key)) this.views.set(key, new ViewPasses(this.stage, this.triangle, this.formats));
    return (view.extra = this.views.get(key)!.enter(view));
  }

  /** Call it between frames. A window that is being resized leaves a view behind in each. */
  trim(): void {
    for (const [key, view] of this.views)
      if (!view.targets.trim(this.views.size > 8 ? 2 : undefined)) this.views.delete(key);
  }

  dispose(): void {
    for (const { targets } of this.views.values()) targets.trim(0);
    this.triangle.dispose();
  }
}
