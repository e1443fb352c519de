import { attribute, type Texture } from '../language/shader/inputs';
import type { Fragment, Stages } from '../language/shader/stages';
import { type Vec2, vec3, vec4, type Vec4 } from '../language/vectors';

/** The colour at a point of the screen, which runs from 0 to 1. */
export type ScreenFormula = (point: Vec2, fragment: Fragment) => Vec4;

/** Likewise for a pass that changes the picture so far. */
export type PictureFormula = (picture: Texture, point: Vec2, fragment: Fragment) => Vec4;

/** For a triangle that covers the view. */
export function overScreen(formula: ScreenFormula): Stages {
  return (fragment) => {
    const corner = attribute('position', 3).xy;
    const color = formula(fragment.interpolate(corner.mul(0.5).add(0.5)), fragment);
    return { position: vec4(vec3(corner.x, corner.y, 0.5), 1), color };
  };
}
