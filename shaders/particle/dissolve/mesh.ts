/** What a dissolving mesh adds to its own material. */
import { onlyWhere } from '../../language/kernel';
import { float, type Float } from '../../language/scalars';
import { isFrontFace, Texture, uniform, vertexIndex } from '../../language/shader/inputs';
import type { Fragment } from '../../language/shader/stages';
import { vec2, vec3, type Vec3 } from '../../language/vectors';
import { isDissolved, withEdge } from './edge';
import { dissolveNoise } from './noise';
import { projectedNoise, projections, vanishingTime } from './surface';

/** A row of the vertices' texture holds 2 to this power of texels, so a million vertices fit in the 2,048 rows that WebGL2 promises. */
export const rowBits = 11;

/**
 * Three sections with a texel for each vertex: its rest position, its reach and its offset, with its rest normal in their
 * alphas. Most frames change only the last.
 */
const vertices = new Texture('dissolveVertices');
const image = new Texture('dissolveImage');
/** `isDisplaced` is 0 while the texture's offsets do not apply. */
const [firstVertex, frequency, isDisplaced, vertexCount] = uniform('dissolvePart').parts;
const [amount, noiseStrength, hidesBackFaces] = uniform('dissolveState').parts;
const [shapeScale, shapeOffset, timeScale, timeOffset] = uniform('dissolveFit').parts;

/** Discards what has gone. Gives the time of what is left, and in the vertex stage, how far to move in the world. */
export function cutMesh({ interpolate, discard }: Fragment, hasImage: boolean): { time: Float; offset: Vec3 } {
  const vertex = firstVertex.toInt().add(vertexIndex());
  const [rest, reach, offset] = [0, 1, 2].map((section) => {
    const texel = vertex.add(vertexCount.toInt().mul(section));
    return vertices.load(vec2(texel.and(2 ** rowBits - 1).toFloat(), texel.shiftRight(rowBits).toFloat()));
  });
  const [point, normal, reachHere] = [rest.xyz.mul(frequency), vec3(rest.w, reach.w, offset.w), reach.xyz].map(
    interpolate,
  );
  const redAlong = (_: Float, axis: number): Float => {
    const [u, v] = projections[axis];
    return image.sampleLevel(vec2(point.parts[u], point.parts[v]), 0).x;
  };
  const time = onlyWhere(amount.greater(0).and(amount.less(1)), float(1), () => {
    const noise = onlyWhere(noiseStrength.greater(0), float(0), () =>
      hasImage ? projectedNoise(point.map(redAlong), normal) : dissolveNoise(point),
    );
    return vanishingTime(
      { amount, noiseStrength, shapeScale, shapeOffset, timeScale, timeOffset },
      reachHere.length(),
      noise,
    );
  });
  discard(isDissolved(time, amount).or(amount.atMost(0).and(hidesBackFaces.greater(0)).and(isFrontFace().not())));
  return { time, offset: offset.xyz.mul(isDisplaced) };
}

type Conversion = (color: Vec3) => Vec3;
const asItIs: Conversion = (color) => color;

/** Paints the edge and the inside on linear light. A whole mesh keeps its own colour exactly. */
export function paintMesh(lit: Vec3, time: Float, toLinear = asItIs, fromLinear = asItIs): Vec3 {
  return onlyWhere(amount.greater(0), lit, () => {
    const [edgeWidth, glowWidth] = uniform('dissolveWidths').parts;
    const [edgeColor, glowColor, insideColor] = ['Edge', 'Glow', 'Inside'].map((name) =>
      uniform(`dissolve${name}Color`),
    );
    // Back faces that a two-sided material shows anyway change colour over the first moments, not at once.
    const inside = isFrontFace().select(float(0), insideColor.w.mul(hidesBackFaces.max(amount.mul(20).min(1))));
    const base = toLinear(lit).lerp(insideColor.xyz, inside);
    return fromLinear(withEdge(base, time, amount, { edgeWidth, glowWidth, edgeColor, glowColor }));
  });
}
