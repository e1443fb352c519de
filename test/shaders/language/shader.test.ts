import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { syntax as glsl } from '../../../modules/babylon/shaders/glsl';
import { dissolveCode } from '../../../modules/babylon/dissolve/shaders';
import { usage } from '../../../modules/simulation/gpu/commands';
import { onlyWhere, repeat } from '../../../shaders/language/kernel';
import { exp2, log2, power, sign, sin, smoothstep, tanh } from '../../../shaders/language/math';
import { fromEuler, rotate } from '../../../shaders/language/rotations';
import { float, type Float, int } from '../../../shaders/language/scalars';
import { emitCompute, Storage, threadIndex } from '../../../shaders/language/shader/compute';
import { Texture, uniform } from '../../../shaders/language/shader/inputs';
import { argumentsOf, leavesIn, shapeOf } from '../../../shaders/language/shader/values';
import { vec2, vec3, type Vec3, vec4 } from '../../../shaders/language/vectors';
import { onHost } from '../../../shaders/language/wasm/host-function';
import { groupSize } from '../../../shaders/language/wgsl/calling';
import { dissolveNoise } from '../../../shaders/particle/dissolve/noise';
import { overScreen, type ScreenFormula } from '../../../shaders/passes/screen';
import { expectClose, useSimulations } from '../../support/simulation';

const { device } = useSimulations();
const points = [0, 1, 2].map((axis) =>
  Float32Array.from({ length: groupSize }, (_, i) => 2 * Math.sin(i * (1.3 + axis) + axis)),
);

async function inShader(formula: (point: Vec3) => Vec3) {
  const [given, results] = [new Storage('given'), new Storage('results', true)];
  const source = emitCompute((writer) => {
    const at = (axis: number) => threadIndex().add(axis * groupSize);
    const point = vec3(0, 0, 0)
      .map((_, axis) => given.load(at(axis)).asFloatBits())
      .add(uniform('zero').xyz);
    const { parts } = formula(point);
    writer.compute(parts.map(({ node }) => node));
    parts.forEach((part, axis) => results.store(writer, at(axis), part.bits()));
  });
  const size = 12 * groupSize;
  const uniformUse = 0x40;
  const uses = [
    uniformUse,
    usage.storage | usage.copyTarget,
    usage.storage | usage.copySource,
    usage.mapRead | usage.copyTarget,
  ];
  const [zero, input, output, copy] = uses.map((usage) => device().createBuffer({ size, usage }));
  points.forEach((values, axis) => device().queue.writeBuffer(input, 4 * axis * groupSize, values));
  const pipeline = device().createComputePipeline({
    layout: 'auto',
    compute: { module: device().createShaderModule({ code: source.code }) },
  });
  const bound = [
    [0, zero],
    [source.bindings.get('given')!, input],
    [source.bindings.get('results')!, output],
  ] as const;
  const encoder = device().createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(
    0,
    device().createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: bound.map(([binding, buffer]) => ({ binding, resource: { buffer } })),
    }),
  );
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(output, 0, copy, 0, size);
  device().queue.submit([encoder.finish()]);
  await copy.mapAsync(usage.mapRead);
  return [...new Float32Array(copy.getMappedRange())];
}

const onTheHost = (formula: (point: Vec3) => Vec3) =>
  onHost((_: object, x, y, z) => [...formula(vec3(x, y, z)).parts])({}, ...points).flatMap((values) => [...values]);

describe('a shader and the host', () => {
  it.each<[string, (point: Vec3) => Vec3]>([
    ['native functions', ({ x, y, z }) => vec3(power(x.abs(), 2.4), log2(y.abs().add(0.1)), exp2(z).mul(tanh(x)))],
    ["a kernel's own functions", (point) => rotate(fromEuler(point.mul(90)), point.unit())],
    ["the dissolve's noise", (point) => vec3(dissolveNoise(point.mul(3)), smoothstep(-1, 1, point.x), sign(point.y))],
  ])('agree on %s', async (_, formula) => expectClose(await inShader(formula), onTheHost(formula), 2e-3));

  it('agree on any nesting of vectors, loops and branches', async () => {
    type Step = (now: Vec3, earlier: Vec3) => Vec3;
    const { step } = fc.letrec<{ step: Step }>((tie) => ({
      step: fc.oneof(
        { maxDepth: 5, depthSize: 'xlarge' },
        fc.constantFrom<Step>(
          (a, b) => a.add(b).mul(0.5),
          (a, b) => a.cross(b).mul(0.2),
          (a, b) => vec3(a.z, b.x, a.x.mul(b.y).mul(0.3)),
          (a, b) => a.map((part, i) => part.less(b.parts[(i + 1) % 3]).select(part, b.parts[(i + 1) % 3])),
          (a, b) => b.sub(sin(a.dot(b).mul(0.01))),
        ),
        fc.tuple(tie('step'), tie('step')).map(
          ([first, second]): Step =>
            (a, b) =>
              second(first(a, b), a),
        ),
        tie('step').map(
          (body): Step =>
            (a, b) =>
              repeat(int(2), a, (state, i) => body(state, b).add(i.toFloat().mul(0.1))),
        ),
        fc.tuple(tie('step'), tie('step')).map(([first, body]): Step => (a, b) => {
          const shared = first(b, a);
          return onlyWhere(a.y.less(0.123), a, (state) => body(state, shared))
            .add(shared)
            .mul(0.5);
        }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(step, async (step) => {
        const formula = (point: Vec3) => step(point, vec3(point.y, point.z, 0.5));
        const [shaded, expected] = [await inShader(formula), onTheHost(formula)];
        // A point within rounding of a branch's condition may go either way.
        expect(shaded.filter((value, i) => !(Math.abs(value - expected[i]) < 5e-3)).length).toBeLessThanOrEqual(3);
      }),
      { numRuns: 15 },
    );
  });
});

describe('emitted GLSL', () => {
  const image = new Texture('image');
  const sourceOf = (formula: ScreenFormula) => new Emitter(glsl).program(overScreen(formula)).fragmentSource;

  it('does vector arithmetic in one operation', () => {
    const source = sourceOf(() => uniform('a').mul(uniform('b')).add(uniform('c')));
    expect(source.match(/[*+]/g)).toEqual(['*', '+']);
  });

  it('keeps inside a branch all that was made there, and outside what was made before', () => {
    const source = sourceOf((point, { sample }) => {
      const before = sample(image, point);
      return onlyWhere(point.x.less(0.5), uniform('a'), () => image.load(vec2(0, 0)).add(before));
    });
    expect(source.match(/texture\(|if\(|texelFetch\(/g)).toEqual(['texture(', 'if(', 'texelFetch(']);
  });

  it('samples before it discards, while the neighbouring pixels are still there', () => {
    const source = sourceOf((point, { sample, discard }) => {
      const texel = sample(image, point);
      discard(point.x.less(0.5));
      return vec4(texel.xyz, 1);
    });
    expect(source.match(/texture\(|discard/g)).toEqual(['texture(', 'discard']);
  });

  it("asks for full precision of integers and samplers, also inside a game's material", () => {
    const { vertexDefinitions, fragmentDefinitions } = dissolveCode(0, 'pbr', true);
    for (const source of [sourceOf((point) => image.load(point)), vertexDefinitions, fragmentDefinitions]) {
      expect(source).toContain('precision highp int;');
      expect(new Set(source.match(/\w+ sampler2D/g))).toEqual(new Set(['highp sampler2D']));
    }
  });
});

it("gives a formula the host's numbers by name, in whatever order they were written", () => {
  const [first, second] = [
    { size: 1, edge: { color: [2, 3, 4], kind: 'a' } },
    { edge: { kind: 'a', color: [5, 6, 7] }, size: 8 },
  ];
  expect(shapeOf(first)).toBe(shapeOf(second));
  expect(shapeOf(first)).not.toBe(shapeOf({ ...first, edge: { ...first.edge, kind: 'b' } }));
  const { size, edge } = argumentsOf<{ size: Float; edge: { color: Vec3; kind: string } }>(first, (i) =>
    float(leavesIn<number>(second)[i]),
  );
  expect([size, ...edge.color.parts].map(({ node }) => node.immediate)).toEqual([8, 5, 6, 7]);
});
