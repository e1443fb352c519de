import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import type { GameRig } from '../../runtime/meshes/game-body';
import { sourceOf } from '../models/mesh-source';

/** `view` stands for the camera's view that is being rendered, and is `undefined` between views. */
const renderingOf = memoized((scene: Scene) => {
  const rendering: { view?: object } = {};
  // Ahead of the observer that steps the effects. Put there while observers are being called, it would repeat one of them.
  queueMicrotask(() => scene.onBeforeCameraRenderObservable.add(() => (rendering.view = {}), undefined, true));
  scene.onAfterCameraRenderObservable.add(() => (rendering.view = undefined));
  return rendering;
});

/** The node itself may be off, as a character is before it teleports in. An effect that rides on it is no part of it. */
export function shownMeshes(node: Node, effectRoot: Node | undefined): AbstractMesh[] {
  const isDrawn = node instanceof AbstractMesh && node.isVisible && node.getTotalVertices() >= 3;
  const children = node.getChildren((child) => child.isEnabled(false) && child !== effectRoot);
  return [...(isDrawn ? [node] : []), ...children.flatMap((child) => shownMeshes(child, effectRoot))];
}

export function rigOf(root: Node, meshes: readonly AbstractMesh[]): GameRig {
  const skeletons = [...new Set(meshes.flatMap(({ skeleton }) => skeleton ?? []))];
  const rendering = renderingOf(root.getScene());
  return {
    meshes: meshes.map(sourceOf),
    rootMatrix: (isRendering) => root.computeWorldMatrix(!isRendering).m,
    // The steps and the drawing of one view all see one pose.
    stillSpan: () => rendering.view,
    prepare: (isRendering) => skeletons.forEach((skeleton) => skeleton.prepare(!isRendering)),
  };
}
