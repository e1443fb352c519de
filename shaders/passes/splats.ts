/**
 * Draws tiny additive particles by adding their light to a buffer, and lists the rest to be drawn as quads. It runs the
 * particle's own formula at each pixel that a rasteriser would cover.
 */
import { onlyWhere } from '../language/kernel';
import { ceil } from '../language/math';
import { type Expression, float, type Float, type Int, int } from '../language/scalars';
import { Storage, threadIndex } from '../language/shader/compute';
import { uniform, vec4Of } from '../language/shader/inputs';
import type { Fragment } from '../language/shader/stages';
import type { ShaderWriter } from '../language/shader/writer';
import { vec2, type Vec2, vec3, type Vec3, vec4 } from '../language/vectors';
import { header } from '../language/wgsl/header';
import type { ParticleFormula } from '../particle/shade';
import { depthBuffer, metresAt } from './depth';
import type { ScreenFormula } from './screen';

/** Atomics are integers, so light is counted in these parts of white. */
const lightUnits = 2 ** 16;
/** A half float ends at 65,504. */
const brightest = 2 ** 15;

/** The target in pixels, the longest side of a splat, and the way that Y runs for 4 samples a pixel, or 0 for one. */
const splatView = uniform('splatView');
const [records, quads, light] = [new Storage('records'), new Storage('quads', true), new Storage('light', true)];

const lightAt = ({ x, y }: Vec2): Int => y.toInt().mul(splatView.x.toInt()).add(x.toInt()).mul(3);

interface Shaded extends ReturnType<ParticleFormula> {
  /** Each value whose slopes were asked for, in turn. */
  readonly sloped: readonly Expression<unknown>[];
}

/** A thread has no neighbouring pixels, so slopes come from running the formula for those too: the two of `beside`. */
function shadeAt(
  formula: ParticleFormula,
  word: (index: number) => Int,
  point: Vec2,
  pixel = point,
  beside: readonly Shaded[] = [],
): Shaded {
  const sloped: Expression<unknown>[] = [];
  const fragment: Fragment = {
    pixel,
    interpolate: (value) => value,
    slopes(value) {
      const turn = sloped.push(value) - 1;
      const own = vec4Of(value.nodes());
      const along = (axis: number): typeof value =>
        value.withNodes(
          vec4Of((beside[axis]?.sloped[turn] ?? value).nodes())
            .sub(own)
            .nodes()
            .slice(0, value.nodes().length),
        );
      return [along(0), along(1)];
    },
    sample: (texture, at) => texture.call('sampleSloped', 4, at, ...fragment.slopes(at)),
    // A particle's formula gives it as a result.
    discard() {},
  };
  const shaded = formula({ position: vec3(point.x, point.y, 0.5).sub(0.5), word, parts: {}, isWhole: true }, fragment);
  return { ...shaded, sloped };
}

/** The share of a pixel's samples that the quad covers. Four lie in the standard pattern. */
function coverageAt(point: Vec2, toQuad: (pixels: Vec2) => Vec2): Float {
  const way = splatView.w;
  const covers = (at: Vec2): Float => at.x.min(at.y).atLeast(0).and(at.largest().less(1)).toFloat();
  return onlyWhere(way.equals(0).not(), covers(point), () =>
    [vec2(0.125, way.mul(0.375)), vec2(0.375, way.mul(-0.125))]
      .map(toQuad)
      .flatMap((offset) => [covers(point.add(offset)), covers(point.sub(offset))])
      .reduce((sum, sample) => sum.add(sample))
      .mul(0.25),
  );
}

/** A sum that wraps is put back in the upper half of the unsigned range, which is far brighter than white. */
function addLight(writer: ShaderWriter, at: Int, amount: Float): void {
  const units = amount.max(0).min(brightest).mul(lightUnits).add(0.5).toInt();
  writer.when(units.greater(0), () => {
    const before = light.add(writer, at, units);
    writer.when(before.less(0).and(before.add(units).atLeast(0)), () => light.or(writer, at, int(1 << 31)));
  });
}

/** `origin`, `across` and `up` are the quad's, in pixels. */
function broadcast(
  writer: ShaderWriter,
  shade: (...at: [Vec2, Vec2?, Shaded[]?]) => Shaded,
  [origin, across, up]: Vec2[],
): void {
  const area = across.x.mul(up.y).sub(across.y.mul(up.x));
  // How far the quad's own point moves from one pixel to the next.
  const slopes = [vec2(up.y, across.y.neg()).div(area), vec2(up.x.neg(), across.x).div(area)];
  const toQuad = ({ x, y }: Vec2): Vec2 => slopes[0].mul(x).add(slopes[1].mul(y));
  const center = origin.add(across.add(up).mul(0.5));
  const reach = across.abs().add(up.abs()).mul(0.5).add(splatView.w.abs().mul(0.375));
  const first = center.sub(reach).sub(0.5).map(ceil).max(0).min(splatView.xy);
  const count = center.add(reach).add(0.5).floor().max(0).min(splatView.xy).sub(first);
  writer.times(area.equals(0).select(int(0), count.y.toInt()), (y) =>
    writer.times(count.x.toInt(), (x) => {
      const pixel = first.add(vec2(x.toFloat(), y.toFloat())).add(0.5);
      const point = toQuad(pixel.sub(origin));
      const coverage = coverageAt(point, toQuad);
      writer.when(coverage.greater(0), () => {
        const { position, viewPoint } = shade(point);
        const solid = metresAt(pixel.div(splatView.xy).mul(depthBuffer.size()));
        writer.when(
          position.z.atLeast(0).and(position.z.atMost(position.w)).and(solid.atLeast(viewPoint.z.abs())),
          () => {
            const { color, isDiscarded } = shade(
              point,
              pixel,
              slopes.map((slope) => shade(point.add(slope))),
            );
            const added = isDiscarded.select(vec3(0, 0, 0), color.xyz.mul(coverage));
            writer.compute(added.nodes());
            added.parts.forEach((amount, channel) => addLight(writer, lightAt(pixel).add(channel), amount));
          },
        );
      });
    }),
  );
}

/** One thread for each record, of `words` words. */
export function writeSplats(writer: ShaderWriter, formula: ParticleFormula, words: number): void {
  const item = threadIndex();
  writer.when(item.less(records.load(int(header.count))), () => {
    const start = item.mul(words).add(header.words);
    const word = (index: number): Int => records.load(start.add(index));
    const shade = (...at: [Vec2, Vec2?, Shaded[]?]): Shaded => shadeAt(formula, word, ...at);
    // Its place in pixels, and its clip W.
    const cornerAt = (x: number, y: number): Vec3 => {
      const { xy, w } = shade(vec2(x, y)).position;
      const pixel = xy.div(w).mul(0.5).add(0.5).mul(splatView.xy);
      return vec3(pixel.x, pixel.y, w);
    };
    const origin = cornerAt(0, 0);
    const [across, up] = [cornerAt(1, 0).sub(origin), cornerAt(0, 1).sub(origin)];
    const span = across.abs().add(up.abs());
    // With next to no depth, a quad is a parallelogram on screen.
    const isTiny = span.xy
      .largest()
      .atMost(splatView.z)
      .and(span.z.less(origin.z.mul(0.03)));
    writer.when(isTiny, () => broadcast(writer, shade, [origin.xy, across.xy, up.xy]));
    writer.when(isTiny.or(origin.z.add(span.z).less(0)).not(), () => {
      // Added light needs no order, so slots go to whoever asks first.
      const to = quads.add(writer, int(header.count), int(1)).mul(words).add(header.words);
      writer.times(int(words), (word) => quads.store(writer, to.add(word), records.load(start.add(word))));
    });
  });
}

/** The light that was splatted, to add to the picture. */
export const splattedLight: ScreenFormula = (point) => {
  const at = lightAt(point.mul(splatView.xy));
  const sums = vec3(0, 0, 0).map((_, channel) => {
    const units = new Storage('light').load(at.add(channel));
    return units.less(0).select(float(brightest), units.toFloat().div(lightUnits));
  });
  return vec4(sums, 0);
};
