import { describe, expect, it } from 'vitest';
import { mix, mixOnHost } from '../../../modules/kernel/hash';
import { Address, Bundle, itemIndex, repeat } from '../../../modules/kernel/kernel';
import { cos, cubeRoot, sin } from '../../../modules/kernel/math';
import { bool, type Bool, type Expression, float, type Float, int, type Int } from '../../../modules/kernel/scalars';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { noLimit } from '../../../modules/simulation/executor';
import { GpuExecutor } from '../../../modules/simulation/gpu/gpu-executor';
import { backends, useSimulations } from '../../support/simulation';

const { device } = useSimulations();
const input = new Address();
const item = itemIndex();

describe.each(backends)('kernels on the %s', (backend) => {
  async function run(
    values: Expression<any>[],
    count: number,
    data: Float32Array = new Float32Array(1),
    when: Bool = bool(true),
  ) {
    const executor = backend === 'cpu' ? CpuExecutor.shared() : GpuExecutor.on(device());
    const nodes = [...values, ...Array(4 - values.length).fill(int(0))].flatMap((value) => value.nodes());
    const target = executor.createStream('records', 4);
    const kernel = { name: 'test', appends: [{ mode: 'replace', layout: 'records', when, values: nodes }] } as const;
    executor.run({
      kernel,
      parameters: new Int32Array(data.buffer),
      items: count,
      targets: [target],
      limit: noLimit,
      stamp: 0,
    });
    const words = await target.read();
    target.dispose();
    const column = (all: ArrayLike<number>, i: number) =>
      Array.from({ length: all.length / 4 }, (_, row) => all[row * 4 + i]);
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    return { ints: (i: number) => column(words, i), floats: (i: number) => column(floats, i) };
  }

  it('rounds products, sums, quotients and roots exactly as IEEE 754 does', async () => {
    const count = 50_000;
    const data = Float32Array.from(
      { length: count + 1 },
      (_, i) => (mixOnHost(i + 1) / 2 ** 31) * 2 ** ((mixOnHost(-i) % 30) | 0),
    );
    data.set([1, 3, 1, 4, 2, 2, 0, 9, 16777215, 16777215, 0.99999994, 1.0000001]);
    const [a, b] = [input.plus(item).float(), input.plus(item).float(1)];
    const result = await run([a.mul(b).add(a), a.div(b.abs().max(1e-20)), a.abs().sqrt()], count, data);
    const { fround } = Math;
    const wrong = (column: number, exact: (a: number, b: number) => number) =>
      result.floats(column).filter((value, i) => value !== fround(exact(data[i], data[i + 1]))).length;
    expect(wrong(0, (x, y) => fround(x * y) + x)).toBe(0);
    expect(wrong(1, (x, y) => x / Math.max(Math.abs(y), fround(1e-20)))).toBe(0);
    expect(wrong(2, (x) => Math.sqrt(Math.abs(x)))).toBe(0);
  });

  it('gives sines, cosines and cube roots to within a millionth', async () => {
    const x = item.toFloat().mul(1 / 1024);
    const result = await run([sin(x.sub(2)), cos(x.sub(2)), cubeRoot(x)], 4096);
    const worst = (column: number, exact: (x: number) => number) =>
      Math.max(...result.floats(column).map((value, i) => Math.abs(value - exact(i / 1024))));
    expect(worst(0, (turns) => Math.sin(2 * Math.PI * turns))).toBeLessThan(1e-6);
    expect(worst(1, (turns) => Math.cos(2 * Math.PI * turns))).toBeLessThan(1e-6);
    expect(worst(2, Math.cbrt)).toBeLessThan(1e-6);
  });

  it('hashes as the host does', async () => {
    expect((await run([mix(item)], 100)).ints(0)).toEqual(Array.from({ length: 100 }, (_, i) => mixOnHost(i)));
  });

  it('runs nested loops, and swaps loop state all at once', async () => {
    const fibonacci = repeat(
      int(10),
      new Bundle({ a: item, b: int(1) }),
      ({ parts: { a, b } }) => new Bundle({ a: b, b: a.add(b) }),
    );
    const triangle = repeat(int(4), float(0), (sum: Float, i: Int) =>
      repeat(i, sum, (inner, j) => inner.add(j.add(item).toFloat())),
    );
    const result = await run([fibonacci.parts.a, triangle], 3);
    expect(result.ints(0)).toEqual([55, 89, 123]);
    expect(result.floats(1)).toEqual([4, 10, 16]);
  });

  it.each([1, 3, 255, 257, 7328, 70_001])('appends the chosen ones of %i items, in order', async (count) => {
    const result = await run([item], count, undefined, mix(item).and(3).less(2));
    expect(result.ints(0)).toEqual([...Array(count).keys()].filter((i) => (mixOnHost(i) & 3) < 2));
  });
});
