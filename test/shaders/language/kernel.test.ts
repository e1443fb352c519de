import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mix, mixOnHost } from '../../../shaders/language/hash';
import { bisect, Struct, column, itemIndex, onlyWhere, repeat } from '../../../shaders/language/kernel';
import { atan2 } from '../../../shaders/language/angles';
import { cos, cubeRoot, power, sin } from '../../../shaders/language/math';
import { curlNoise, noisePeriod } from '../../../shaders/language/noise';
import { bool, type Bool, type Expression, float, type Float, int, Int } from '../../../shaders/language/scalars';
import { broadcast } from '../../../shaders/language/vectors';
import { Settings } from '../../../modules/compiler/compiled-system';
import { settings } from '../../../modules/stack/slots';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { noLimit } from '../../../modules/simulation/executor';
import { GpuExecutor } from '../../../modules/simulation/gpu/gpu-executor';
import { kernelOf, runnerOn } from '../../support/jobs';
import { runJob } from '../../support/jobs';
import { backends, expectClose, useSimulations } from '../../support/simulation';

const { device } = useSimulations();
const input = settings;
const item = itemIndex();

const [id, age, tag] = [0, 1, 2].map((index) => new Int(column(index, 'int')));
const fresh = item.add(input.int());
const add = kernelOf('extend', 'columns', bool(true), [fresh, int(0), mix(fresh)]);
const list = kernelOf('replace', 'records', bool(true), [id, age, tag, int(0)]);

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
    runJob(executor, {
      kernel,
      settings: new Settings(new Int32Array(data.buffer)),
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

  it('gives powers to five digits, and angles to a millionth of a turn', async () => {
    const bases = [0, 1e-6, 0.01, 0.3, 0.999, 1, 1.99, 2, 37];
    const pairs = bases.flatMap((base) => [0.001, 0.25, 1, 3.7].map((exponent) => [base, exponent]));
    const points = [-3, -1, -1e-4, 0, 0.4, 1, 900].flatMap((y, _, all) => all.map((x) => [y, x]));
    const [a, b] = [0, 1].map((word) => input.plus(item.mul(2)).float(word));
    const powers = (await run([power(a, b)], pairs.length, Float32Array.from(pairs.flat()))).floats(0);
    pairs.forEach(([base, exponent], i) => expectClose([powers[i]], [base ** exponent], 1e-5 * base ** exponent));
    const angles = (await run([atan2(a, b)], points.length, Float32Array.from(points.flat()))).floats(0);
    expectClose(
      angles,
      points.map(([y, x]) => Math.atan2(y, x) / (2 * Math.PI)),
      1e-6,
    );
  });

  it('bisects lists of any length', async () => {
    const found = bisect(input.float().toInt(), (index) => index.mul(2).atMost(item));
    for (const length of [0, 1, 2, 3, 4, 5, 8, 9, 255, 257]) {
      const expected = Array.from({ length: 600 }, (_, i) => Math.max(0, Math.min(i >> 1, length - 1)));
      expect((await run([found], 600, Float32Array.of(length))).ints(0)).toEqual(expected);
    }
  });

  it('finds the record of each item, among records that are empty, short and long', async () => {
    const found = input.plus(1).recordOfItem(input.int(), 2);
    for (const counts of [[5], [0, 0, 1, 0, 1, 1, 1, 1, 9, 0, 0, 4, 3, 0], [4, 4, 30, 2]]) {
      const owners = counts.flatMap((count, record) => Array(count).fill(record));
      const records = counts.flatMap((_, record) => [owners.filter((owner) => owner < record).length, -1]);
      const data = new Float32Array(Int32Array.of(counts.length, ...records).buffer);
      expect((await run([found], owners.length, data)).ints(0)).toEqual(owners);
    }
  });

  it("reads a record by a loop's state and by its result", async () => {
    const at = repeat(int(2), item, (index) => input.plus(index).int().add(input.plus(index).int(1)));
    const data = new Float32Array(Int32Array.of(1, 0, 3, 1, 4, 2, 7, 5, 6, 8).buffer);
    const result = await run([input.plus(at).int(1), input.plus(at).int(2)], 3, data);
    expect([result.ints(0), result.ints(1)]).toEqual([
      [4, 7, 5],
      [2, 5, 6],
    ]);
  });

  it('makes noise that is continuous across cells, zero and its period', async () => {
    const crossings = [-noisePeriod, -1, 0, 1, 2, noisePeriod].flatMap((edge) =>
      [0, 1, 2].flatMap((axis) => [-1e-4, 1e-4].map((offset) => [0.3, 5.6, -2.2].with(axis, edge + offset))),
    );
    const field = curlNoise(input.plus(item.mul(3)).load(broadcast(0)), int(7));
    const result = await run([...field.parts], crossings.length, Float32Array.from(crossings.flat()));
    for (const values of [0, 1, 2].map(result.floats)) {
      expectClose(
        values.filter((_, i) => i % 2),
        values.filter((_, i) => i % 2 === 0),
        2e-3,
      );
      expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(0.5);
    }
  });

  it('hashes as the host does', async () => {
    expect((await run([mix(item)], 100)).ints(0)).toEqual(Array.from({ length: 100 }, (_, i) => mixOnHost(i)));
  });

  it('runs nested loops, and swaps loop state all at once', async () => {
    const fibonacci = repeat(
      int(10),
      new Struct({ a: item, b: int(1) }),
      ({ parts: { a, b } }) => new Struct({ a: b, b: a.add(b) }),
    );
    const triangle = repeat(int(4), float(0), (sum: Float, i: Int) =>
      repeat(i, sum, (inner, j) => inner.add(j.add(item).toFloat())),
    );
    const result = await run([fibonacci.parts.a, triangle], 3);
    expect(result.ints(0)).toEqual([55, 89, 123]);
    expect(result.floats(1)).toEqual([4, 10, 16]);
  });

  it('lets each item leave a loop in its own turn, and skips a change where it is not wanted', async () => {
    const doubling = repeat(
      int(4),
      new Struct({ value: item.add(1), isSmall: item.less(9) }),
      ({ parts: { value } }) => new Struct({ value: value.mul(2), isSmall: value.less(5) }),
      ({ parts }) => parts.isSmall,
    );
    const tripled = onlyWhere(item.equals(2).or(item.greater(7)), item, (value) => value.mul(3));
    const result = await run([doubling.parts.value, tripled], 11);
    expect(result.ints(0)).toEqual([16, 16, 12, 16, 10, 12, 14, 16, 18, 10, 11]);
    expect(result.ints(1)).toEqual([0, 1, 6, 3, 4, 5, 6, 7, 24, 27, 30]);
  });

  it("tells a formula of a loop's result from the same formula of its state", async () => {
    const doubled = repeat(int(3), item.add(1), (value) => value.mul(2));
    expect((await run([doubled.mul(2).add(1)], 2)).ints(0)).toEqual([17, 33]);
  });

  it.each([1, 3, 255, 257, 7328, 70_001, 270_001])('appends the chosen ones of %i items, in order', async (count) => {
    const result = await run([item], count, undefined, mix(item).and(3).less(2));
    expect(result.ints(0)).toEqual([...Array(count).keys()].filter((i) => (mixOnHost(i) & 3) < 2));
  });

  function columnJobs() {
    const executor = backend === 'cpu' ? CpuExecutor.shared() : GpuExecutor.on(device());
    const [stream, listed] = [executor.createStream('columns', 3), executor.createStream('records', 4)];
    const job = (kernel: any, value: number, items: any, target = stream) =>
      runnerOn(executor)(kernel, value, items, target);
    async function expectEntries(expected: number[][]) {
      job(list, 0, stream, listed);
      expect([...(await listed.read())]).toEqual(expected.flatMap((entry) => [...entry, 0]));
      stream.dispose();
      listed.dispose();
    }
    return { stream, job, expectEntries };
  }

  it('keeps long columns whole while their oldest entries die, in any numbers', async () => {
    const { stream, job, expectEntries } = columnJobs();
    const outlive = kernelOf('update', 'columns', id.atLeast(input.int()).and(tag.xor(age).and(1023).greater(0)), [
      id,
      age.add(1),
      tag,
    ]);
    let [expected, born, oldest] = [[] as number[][], 0, 0];
    for (const dying of [0, 1, 2, 3, 4, 5, 300, 301, 302, 303, 0, 7, 2000, 9, 2900, 6, 250, 250, 250, 250, 1]) {
      const added = 2900 - (born - oldest);
      job(add, born, added);
      for (const end = born + added; born < end; born++) expected.push([born, 0, mixOnHost(born)]);
      job(outlive, (oldest += dying), stream);
      expected = expected.filter(([i, a, t]) => i >= oldest && (t ^ a) & 1023).map(([i, a, t]) => [i, a + 1, t]);
    }
    await expectEntries(expected);
  });

  it('keeps columns whole and in order through any run of additions, removals in place and rearrangements', async () => {
    const thin = kernelOf('update', 'columns', tag.xor(age).and(15).atLeast(input.int()), [id, age.add(1), tag]);
    const round = fc.record({ added: fc.nat(70), harshness: fc.constantFrom(0, 1, 8, 15), widens: fc.boolean() });

    const holds = fc.asyncProperty(fc.array(round, { maxLength: 12 }), async (rounds) => {
      const { stream, job, expectEntries } = columnJobs();
      let expected: number[][] = [];
      rounds.forEach(({ added, harshness, widens }, n) => {
        job(add, 100 * n, added);
        for (let i = 100 * n; i < 100 * n + added; i++) expected.push([i, 0, mixOnHost(i)]);
        if (widens)
          for (const from of [
            [undefined, 2, 1, 0],
            [3, 2, 1],
          ])
            stream.rearrange(from);
        job(thin, harshness, stream);
        expected = expected.filter(([, a, t]) => ((t ^ a) & 15) >= harshness).map(([i, a, t]) => [i, a + 1, t]);
      });
      await expectEntries(expected);
    });
    await fc.assert(holds, { seed: 1, numRuns: backend === 'cpu' ? 300 : 10 });
  });
});
