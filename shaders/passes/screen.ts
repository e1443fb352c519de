import { attribute, eyeOfEyes, type Texture } from '../language/shader/inputs';
import type { Fragment, Stages } from '../language/shader/stages';
import { vec2, type Vec2, vec3, vec4, type Vec4 } from '../language/vectors';

/** The colour at a point of the screen, which runs from 0 to 1. */
export type ScreenFormula = (point: Vec2, fragment: Fragment) => Vec4;

/** Likewise for a pass that changes the picture so far. */
export type PictureFormula = (picture: Texture, point: Vec2, fragment: Fragment) => Vec4;

/** For a triangle that covers the view. Where one draw serves two eyes, each reads its own half of the textures. */
export function overScreen(formula: ScreenFormula): Stages {
  return (fragment) => {
    const corner = attribute('position', 3).xy;
    const [{ x, y }, [eye, eyes]] = [corner.mul(0.5).add(0.5), eyeOfEyes().parts];
    const color = formula(fragment.interpolate(vec2(x.add(eye).div(eyes), y)), fragment);
    return { position: vec4(vec3(corner.x, corner.y, 0.5), 1), color };
  };
}
