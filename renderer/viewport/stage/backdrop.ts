import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createScreenQuad } from '../../../modules/babylon/passes/screen-quad';
import { srgbToLinear } from '../../../modules/fields/color-spaces';
import type { Rgb } from '../../../modules/fields/values';
import { sky } from '../../../shaders/passes/stage/backdrop';
import type { ViewSettings } from '../../../modules/protocol/view-settings';

export interface Backdrop {
  /** Linear. They differ only in a checker. */
  readonly first: Color3;
  readonly second: Color3;
  /** The floor's brightness against the sky, and the contrast of its lines. */
  readonly floor: number;
  readonly lines: number;
}

const linear = (color: Rgb): Color3 => Color3.FromArray(color.map(srgbToLinear));

export function plainBackdrop(color: Rgb): Backdrop {
  const isDark = Math.max(...color) < 0.3;
  return { first: linear(color), second: linear(color), floor: isDark ? 2.8 : 0.8, lines: isDark ? 0.9 : -0.2 };
}

export const backdrops: Record<ViewSettings['background'], Backdrop> = {
  dark: plainBackdrop([0.062, 0.068, 0.084]),
  light: plainBackdrop([0.8, 0.82, 0.85]),
  checker: { ...plainBackdrop([0.52, 0.52, 0.54]), second: linear([0.38, 0.38, 0.4]) },
};

/** Paints a checker behind everything. Make it before any other mesh, since opaque things are drawn in that order. */
export function addChecker(scene: Scene): Mesh {
  const checker = createScreenQuad('checker', scene, {
    formula: sky,
    bind: (effect) =>
      effect.setColor4('firstColor', backdrops.checker.first, 1).setColor4('secondColor', backdrops.checker.second, 1),
  });
  checker.isVisible = checker.alwaysSelectAsActiveMesh = true;
  scene.addMesh(checker);
  return checker;
}
