import { linearToSrgb } from '../language/color';
import { isConstant } from '../language/graph';
import { log2, saturate } from '../language/math';
import { bool, type Bool, float, type Float } from '../language/scalars';
import { changeWhere } from '../language/shader/branch';
import { eyeOfEyes, slopesOf } from '../language/shader/inputs';
import type { Fragment } from '../language/shader/stages';
import { broadcast, transform, vec2, type Vec2, vec3, type Vec3, vec4, type Vec4 } from '../language/vectors';
import {
  clipPlanes,
  depthAt,
  eyeInTurn,
  eyesApart,
  logDepth,
  mostClipPlanes,
  projected,
  rightProjection,
} from './scene';
import type { Corner, Formula, Pass, Shading, Vertex } from './shading';

/** A whole particle shader. The rasteriser's stages and the splat pass are both made from it. */
export type ParticleFormula = (
  vertex: Vertex,
  fragment: Fragment,
) => { position: Vec4; viewPoint: Vec3; color: Vec4; isCulled: Bool; isDiscarded: Bool; depth?: Float };

/** A formula as a draw uses it. */
export interface FormulaUse {
  readonly formula: Formula<unknown>;
  /** Whether the particle in hand has it. It is a constant if all of the draw's have. */
  readonly isOn: Bool;
  /** Its steps that place a vertex also wait for this, which only the vertex stage can read. */
  readonly shows?: Bool;
  /** Reads its arguments. It is called in each branch, so that no other particle pays for them. */
  values(): unknown;
}

type StepName = 'cull' | 'surface' | 'coordinates' | 'sprite' | 'texel' | 'color' | 'encoded' | 'output';

/** In place of a depth test. It fades over one texel, so that a cut in a small target shows no steps. */
function visibility({ gapAt, screenPoint, viewPoint, slopes }: Shading): Float {
  const gap = gapAt(screenPoint);
  const [x, y] = slopes(gap);
  return saturate(gap.div(x.abs().add(y.abs()).min(viewPoint.z.abs().mul(0.02)).add(1e-6)).add(0.5));
}

function isClipped(point: Vec3): Bool {
  return Array.from({ length: mostClipPlanes }, (_, i) => vec4(point, 1).dot(clipPlanes(i)))
    .reduce((a, b) => a.max(b))
    .greater(0);
}

/** Joins the formulas of render modes and of features. */
export function particleFormula(
  uses: readonly FormulaUse[],
  pass: Pass,
  vertex: Vertex,
  fragment: Fragment,
): ReturnType<ParticleFormula> {
  function forEach<Name extends keyof Formula<unknown>>(
    name: Name,
    states: object[],
    run: (step: NonNullable<Formula<unknown>[Name]>, values: unknown) => void,
  ): void {
    for (const { formula, isOn, shows, values } of uses)
      if (formula[name])
        changeWhere(shows && name !== 'surface' ? isOn.and(shows) : isOn, states, () => run(formula[name]!, values()));
  }

  // Both eyes see one piece of geometry, turned as the left eye has it.
  const eye = pass.destination === 'scene' ? eyeOfEyes().x : eyeInTurn;
  const isRightEye = pass.isMultiview ? eye.greater(0) : bool(false);
  if (pass.isMultiview) vertex = { ...vertex, eyeOffset: isRightEye.select(eyesApart(), float(0)) };

  forEach('vertex', [vertex.parts], (step, values) => step(values, vertex));
  const corner = {} as Corner;
  forEach('place', [corner, vertex.parts], (step, values) => Object.assign(corner, step(values, vertex)));
  forEach('placed', [corner], (step, values) => step(values, vertex, corner));

  const position = isRightEye.select(transform(rightProjection, corner.point, 1), projected(corner.point));
  const viewPoint = fragment.interpolate(corner.point);
  const clipPoint = fragment.interpolate(vec3(position.x, position.y, position.w));
  const texturePoint = fragment.interpolate(corner.texturePoint);
  const gapAt = ({ x, y }: Vec2): Float =>
    pass.isMultiview
      ? depthAt(vec2(x.max(1e-4).min(0.9999).add(fragment.interpolate(eye)).mul(0.5), y)).sub(clipPoint.z)
      : depthAt(vec2(x, y)).sub(viewPoint.z.abs());
  const white = vec4(broadcast(1), 1);
  const shading: Shading = {
    ...fragment,
    discard: (when) => void (shading.isDiscarded = shading.isDiscarded.or(when)),
    pass,
    vertex,
    corner,
    viewPoint,
    screenPoint: clipPoint.xy.div(clipPoint.z).mul(0.5).add(0.5),
    normal: fragment.interpolate(corner.normal).unit(),
    texturePoint,
    coverage: float(1),
    addedGap: float(0),
    slopeScale: float(1),
    gapAt: (point) => (isConstant(shading.addedGap.node, 0) ? gapAt(point) : gapAt(point).add(shading.addedGap)),
    sample: (texture, point) =>
      isConstant(shading.slopeScale.node, 1)
        ? fragment.sample(texture, point)
        : texture.call('sampleSloped', 4, point, ...slopesOf(point).map((slope) => slope.mul(shading.slopeScale))),
    isCulled: bool(false),
    flow: vec2(0, 0),
    spritePoint: texturePoint,
    isSpriteMoved: bool(false),
    readSprite(sprite, point) {
      const read = { isPlain: bool(true) } as { isPlain: Bool; texel: Vec4 };
      forEach('read', [read], (step, values) =>
        Object.assign(read, { isPlain: bool(false), texel: step(values, shading, sprite, point) }),
      );
      changeWhere(read.isPlain, [read], () => (read.texel = shading.sample(sprite, point)));
      return read.texel;
    },
    texel: white,
    brightness: float(1),
    color: white.xyz,
    opacity: float(1),
    fade: float(1),
    body: float(1),
    isSoft: bool(false),
    haze: vec4(broadcast(0), 0),
    isDiscarded: bool(false),
    output: white,
  };
  const run = (name: StepName): void => forEach(name, [shading], (step, values) => step(values, shading));

  run('cull');
  if (pass.destination === 'overdraw') {
    shading.output = vec4(vec3(shading.gapAt(shading.screenPoint).atLeast(0).toFloat(), 0, 0), 0);
  } else {
    const hidden = pass.destination === 'scene' ? float(1) : visibility(shading);
    run('surface');
    shading.spritePoint = shading.texturePoint;
    (['coordinates', 'sprite', 'texel', 'color'] as const).forEach(run);
    shading.fade = shading.fade.mul(shading.coverage).mul(shading.isSoft.select(float(1), hidden));
    if (pass.isGamma) shading.color = shading.color.map(linearToSrgb);
    (['encoded', 'output'] as const).forEach(run);
  }
  if (pass.hasClipPlanes) shading.discard(isClipped(shading.viewPoint));
  const depth = pass.hasLogDepth ? log2(clipPoint.z.add(1)).div(logDepth) : undefined;
  const { output: color, isCulled, isDiscarded } = shading;
  return { position, viewPoint: corner.point, color, isCulled, isDiscarded, depth };
}
