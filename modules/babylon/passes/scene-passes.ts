import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import { lazy } from '../../base/lazy';
import { memoized } from '../../base/memoized';
import type { Needs } from '../../compiler/draw-style';
import { defaultLayers } from '../../runtime/layering';
import type { MeshDraw } from '../shading/bind-draw';
import type { ExtraPasses } from './extra-passes';
import type { Rehearsal } from './rehearsal';

/** Particles that are drawn straight into the scene need none of this code. */
export const passCode = lazy(() => import('./extra-passes'));
/** Only WebGPU needs it. */
export const rehearsalCode = lazy(() => import('./rehearsal'));

export function rehearsalOf(scene: Scene): Rehearsal | undefined {
  return scene.getEngine().isWebGPU ? rehearsalCode.loaded?.Rehearsal.of(scene) : undefined;
}

export const bendName = 'kunai-bend';

export function needsPasses({ depth, resolutionScale, distorts }: Needs): boolean {
  return depth || distorts || resolutionScale < 1;
}

export function readsDepth({ destination, draw, screenQuads }: MeshDraw): boolean {
  return destination !== 'scene' || draw.needs.depth || screenQuads.length > 0;
}

/** Says where each of a scene's particle meshes is drawn. */
export class ScenePasses {
  static readonly of = memoized((scene: Scene) => new ScenePasses(scene));

  /** Sends every particle to the overdraw count, in place of the picture. */
  countsOverdraw = false;
  /** A draw of more additive particles than this splats the tiny ones. With fewer, the extra passes cost more than they save. */
  splatsFrom = 150_000;
  /** The camera's own picture is being drawn, and not a target. */
  isDrawingPicture = false;
  private made?: ExtraPasses;

  private constructor(private readonly scene: Scene) {
    this.made = this.extra;
    scene.onBeforeDrawPhaseObservable.add(() => (this.isDrawingPicture = true));
    scene.onAfterDrawPhaseObservable.add(() => (this.isDrawingPicture = false));
  }

  /** There once `passCode` has loaded. */
  get extra(): ExtraPasses | undefined {
    return (this.made ??= passCode.loaded && new passCode.loaded.ExtraPasses(this.scene, this));
  }

  /** Whether the passes for the meshes routed so far are compiled. */
  get ready(): boolean {
    return this.made?.ready ?? true;
  }

  /** Call it in each frame in which the mesh may be drawn, before the scene picks its meshes. */
  route(mesh: Mesh, { depth, resolutionScale, distorts }: Needs): Destination {
    const apart = distorts ? 'distortion' : resolutionScale < 1 ? 'layer' : 'scene';
    const destination = this.countsOverdraw ? 'overdraw' : apart;
    const { extra } = this;
    extra?.forget(mesh);
    const layers = defaultLayers | (this.scene.activeCamera?.layerMask ?? 0);
    // A layer's mesh stays among the scene's, for mirrors to find.
    mesh.layerMask = destination === 'scene' || destination === 'layer' ? layers : 0;
    if (destination === 'scene' && !depth) return destination;
    extra!.add(mesh, destination, resolutionScale, layers);
    return destination;
  }

  /** Whether the pass in hand is for a mesh that was routed there. A mirror draws a layer's particles straight. */
  isDrawing(destination: Destination | undefined): boolean {
    if (destination === 'scene') return true;
    return destination === 'layer' ? !this.isDrawingPicture : !!this.made?.isDrawingOwnTarget;
  }
}
