import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nextTask } from '../../../modules/base/slices';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { type Executor, type Stream } from '../../../modules/simulation/executor';
import { GpuExecutor } from '../../../modules/simulation/gpu/gpu-executor';
import { GpuStream } from '../../../modules/simulation/gpu/gpu-stream';
import { sorterFor } from '../../../modules/simulation/sorting/sorter-for';
import { settings } from '../../../modules/stack/slots';
import { mix } from '../../../shaders/language/hash';
import { column, entriesIn, itemIndex, type Kernel, lookup } from '../../../shaders/language/kernel';
import { bool, Int, int } from '../../../shaders/language/scalars';
import { kernelOf, runnerOn } from '../../support/jobs';
import { useSimulations } from '../../support/simulation';
import { watchDevice } from '../../support/watched-device';

const { device, play } = useSimulations();

const given = settings.int();
const [id, tag] = [0, 1].map((index) => new Int(column(index, 'int')));
const fresh = itemIndex().add(given);
const kernels = {
  add: kernelOf('extend', 'columns', bool(true), [fresh, mix(fresh).add(lookup(1).int()).add(entriesIn(1))]),
  thin: kernelOf('update', 'columns', tag.and(7).greater(0), [id, mix(tag)]),
  list: kernelOf('extend', 'records', bool(true), [tag.and(3), id, tag, given]),
  pick: kernelOf('extend', 'records', tag.and(1).equals(0), [int(1), id, tag, given]),
  keys: kernelOf('replace', 'columns', bool(true), [tag.and(0x10f)]),
};

const readToFunction = (stream: GpuStream, most: number) =>
  new Promise<Int32Array>((give) => stream.readTo((words, start, end) => give(words.subarray(start, end)), most));

/** Systems in miniature, which read one table and fill two shared streams as those of a draw do. */
function crowdOn(executor: Executor, size: number) {
  const records = (width = 4) => executor.createStream('records', width);
  const columns = (width: number) => executor.createStream('columns', width);
  const table = records(1);
  table.write(Int32Array.of(0));
  const members = Array.from({ length: size }, () => ({
    particles: columns(2),
    keys: columns(1),
    unsorted: records(),
  }));
  const draws = [records(), records()];
  const reads: Promise<Int32Array>[] = [];
  const run = runnerOn(executor);
  type Member = (typeof members)[0];
  const actions: Record<string, (member: Member, draw: Stream, value: number) => unknown> = {
    add: ({ particles }, _, value) => run(kernels.add, value, value, particles, { lookups: [table], limit: 600 }),
    thin: ({ particles }) => run(kernels.thin, 0, particles, particles),
    empty: ({ particles }) => particles.clear(),
    reset: ({ particles }) => particles.reset(),
    swap: ({ particles }) => particles.rearrange([1, 0]),
    write: (_, __, value) => table.write(new Int32Array(value + 1).fill(value)),
    list: ({ particles }, draw, value) => run(kernels.list, value, particles, draw),
    pick: ({ particles }, draw, value) => run(kernels.pick, value, particles, draw),
    sort({ particles, keys, unsorted }, draw, value) {
      unsorted.clear();
      run(kernels.list, value, particles, unsorted);
      run(kernels.keys, 0, particles, keys);
      sorterFor(executor).sort(keys, unsorted, draw);
    },
    accumulate: (_, draw) => executor.accumulate(draw),
    lend: (_, draw) => (draw as any).buffer,
    read: (_, draw, most) => reads.push(draw instanceof GpuStream ? readToFunction(draw, most) : draw.read(most)),
    show: (_, draw) => (reads.push(draw.read()), draw.clear()),
    submit: () => executor.submit(),
  };
  return {
    act: (name: string, member: number, draw: number, value: number) =>
      actions[name](members[member], draws[draw], value),
    /** All that has been read. */
    async end() {
      const results = (await Promise.all(reads)).map((words) => words.join());
      for (const stream of [table, ...draws, ...members.flatMap(Object.values)]) stream.dispose();
      return results;
    },
  };
}

describe('any run of jobs gives what it gives on the CPU', () => {
  type Action = [name: string, member: number, draw: number, value: number];
  const steps = ['add', 'add', 'add', 'add', 'thin', 'thin', 'empty', 'reset', 'swap', 'write'];
  const names = [...steps, 'list', 'pick', 'sort', 'sort', 'accumulate', 'lend', 'read', 'show', 'submit'];
  const action = fc.tuple(fc.constantFrom(...names), fc.nat(11), fc.nat(1), fc.nat(400));

  async function compare(gpu: Executor, size: number, actions: Action[]) {
    const [expected, found] = [CpuExecutor.shared(), gpu].map((executor) => {
      const crowd = crowdOn(executor, size);
      for (const args of actions) crowd.act(...args);
      for (const draw of [0, 1]) crowd.act('show', 0, draw, 0);
      return crowd.end();
    });
    expect(await found).toEqual(await expected);
  }

  const forAll = (size: number, ...names: string[]) =>
    names.flatMap((name) => Array.from({ length: size }, (_, i): Action => [name, i, i % 2, 380 + (i % 20)]));
  const holdsOn = (gpu: Executor) =>
    fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 100, maxLength: 100 }), (actions) =>
        compare(gpu, 12, [...forAll(8, 'add', 'sort', 'show'), ...actions]),
      ),
      { seed: 1, numRuns: 5, endOnFailure: true, unbiased: true },
    );

  it('on a device that runs few workgroups at a time', async () => {
    const gpu = GpuExecutor.on(watchDevice(device(), { maxComputeWorkgroupsPerDimension: 256 }).device);
    await holdsOn(gpu);
    await compare(gpu, 260, [...forAll(260, 'add'), ['list', 0, 0, 0], ['list', 259, 0, 0]]);
    expect(gpu.batch.arenas).toHaveLength(1);
  });

  it('on a device whose buffers hold a few systems each, and past the last of them', async () => {
    const limits = { maxBufferSize: 2 ** 17, maxStorageBufferBindingSize: 2 ** 17 };
    const gpu = GpuExecutor.on(watchDevice(device(), limits).device);
    await holdsOn(gpu);
    expect(gpu.batch.arenas.length).toBeGreaterThan(1);
    const lists = forAll(260, 'list').slice(-30);
    await compare(gpu, 260, [...forAll(260, 'add'), ...lists]);
    gpu.submit();
    expect(
      gpu.batch.arenas.map(({ used }) => used),
      'all but the headers of zeros is given back',
    ).toEqual(Array(8).fill(64));
  });
});

it('compiles ahead all that jobs of the given sizes need, small and large', async () => {
  const { device: watched, callsIn } = watchDevice(device());
  const gpu = GpuExecutor.on(watched);
  const shapes = [...Object.values(kernels), 'sort' as const].map((kernel) => ({ kernel, mostItems: 12_000 }));
  expect(await callsIn(() => gpu.compile(shapes))).not.toHaveProperty('createComputePipeline');

  for (const count of [10, 12_000]) {
    const [particles, keys] = [2, 1].map((width) => gpu.createStream('columns', width));
    const [unsorted, sorted] = [4, 4].map((width) => gpu.createStream('records', width));
    const calls = await callsIn(async () => {
      const run = runnerOn(gpu);
      run(kernels.add, 0, count, particles);
      run(kernels.thin, 0, particles, particles);
      run(kernels.list, 0, particles, unsorted);
      run(kernels.keys, 0, particles, keys);
      gpu.sorter.sort(keys, unsorted, sorted);
      expect((await sorted.read()).length / 4).toBeGreaterThan(count / 2);
    });
    expect(Object.keys(calls).filter((name) => /Pipeline|Shader/.test(name))).toEqual(['setPipeline']);
  }
});

it("makes a device's first indirect draw while it compiles, and only once", async () => {
  const { device: watched, callsIn } = watchDevice(device());
  const compile = () => callsIn(() => GpuExecutor.on(watched).compile([]));
  expect((await compile()).drawIndexedIndirect).toBe(1);
  expect(await compile()).toEqual({});
});

describe('kernels of one kind that are compiled together', () => {
  /** Each keeps other items, and every other one reads a lookup. */
  const picker = (n: number) =>
    kernelOf('extend', 'records', n % 3 ? itemIndex().greater(n % 3) : bool(true), [
      int(n),
      fresh,
      given,
      n % 2 ? lookup(2).int() : int(0),
    ]);
  const compile = (gpu: Executor, kernel: Kernel) => gpu.compile([{ kernel, mostItems: 5 }]);

  function resultsOn(executor: Executor, pickers: Kernel[]) {
    const table = executor.createStream('records', 1);
    table.write(Int32Array.of(77));
    const lists = pickers.map(() => executor.createStream('records', 4));
    pickers.forEach((kernel, i) => runnerOn(executor)(kernel, 10 * i, 5, lists[i], { lookups: [table, table] }));
    return Promise.all(lists.map((list) => list.read()));
  }

  it('share a pipeline and a dispatch, though they come in different tasks, and each does its own work', async () => {
    const { device: watched, callsIn } = watchDevice(device());
    const gpu = GpuExecutor.on(watched);
    const pickers = [0, 1, 2, 3, 4].map(picker);
    const compiling = await callsIn(async () => {
      const first = pickers.slice(0, 2).map((kernel) => compile(gpu, kernel));
      await nextTask();
      await Promise.all([...first, ...pickers.slice(2).map((kernel) => compile(gpu, kernel))]);
    });
    expect(compiling.createComputePipelineAsync, 'theirs, and that of the chores').toBe(2);
    const expected = await resultsOn(CpuExecutor.shared(), pickers);
    const calls = await callsIn(async () => expect(await resultsOn(gpu, pickers)).toEqual(expected));
    expect(calls.dispatchWorkgroups, 'theirs, and the reads').toBe(2);
    expect(calls).not.toHaveProperty('createComputePipeline');
  });

  it('can run before they are compiled, and a later one then has a pipeline of its own', async () => {
    const gpu = GpuExecutor.on(watchDevice(device()).device);
    const pickers = [0, 1, 2].map(picker);
    const compiling = pickers.slice(0, 2).map((kernel) => compile(gpu, kernel));
    const early = resultsOn(gpu, pickers.slice(0, 2));
    gpu.submit();
    await Promise.all([...compiling, compile(gpu, pickers[2])]);
    const expected = await resultsOn(CpuExecutor.shared(), pickers);
    expect(await early).toEqual(expected.slice(0, 2));
    expect(await resultsOn(gpu, pickers)).toEqual(expected);
  });
});

it('gives the sums that follow different kernels one dispatch, and their reads another', async () => {
  const { device: watched, callsIn } = watchDevice(device());
  const gpu = GpuExecutor.on(watched);
  const run = runnerOn(gpu);
  const count = (amount: number) => kernelOf('replace', 'records', bool(true), [int(amount), given, given, given]);
  const counters = [2, 3, 4].map(count);
  const secondSum = kernelOf('replace', 'records', bool(true), Array(4).fill(lookup(2).int(4)));
  const lists = counters.map(() => gpu.createStream('records', 4));
  const found = gpu.createStream('records', 4);
  async function frame() {
    const reads = counters.map((kernel, i) => {
      run(kernel, 0, 2, lists[i]);
      gpu.accumulate(lists[i]);
      return lists[i].read();
    });
    run(secondSum, 0, 1, found, { lookups: lists });
    const words = await Promise.all([...reads, found.read()]);
    expect(words.map((read) => read.at(-4))).toEqual([2, 3, 4, 3]);
  }
  await frame();
  // The three kernels, their sums, their reads, the last kernel and its read.
  expect((await callsIn(frame)).dispatchWorkgroups).toBe(7);
});

it('steps a crowd in no more dispatches than a few, each instance as it would be alone on the CPU', async () => {
  const { device: watched, callsIn } = watchDevice(device());
  const systems = [
    {
      main: { startLifetime: { min: 0.05, max: 0.2 }, maxParticles: 20 },
      emission: { rateOverTime: 25 },
      subEmitters: { subEmitters: [{ type: 'death', emitter: 'Child' }] },
      children: [{ name: 'Child', main: { maxParticles: 30 }, emission: { rateOverTime: 0, bursts: [{ count: 3 }] } }],
    },
  ];
  async function dispatchesOf(size: number) {
    const crowd = Array.from({ length: size }, (_, seed) => play('gpu', systems, { seed }, { device: watched }));
    // They start at different times, so that some grow or give birth while others do not.
    const frame = (number: number) => crowd.forEach((player, i) => i % 5 <= number && player.run(1));
    let most = 0;
    for (let number = 0; number < 20; number++) {
      const calls = await callsIn(() => (frame(number), GpuExecutor.on(watched).submit()));
      most = Math.max(most, calls.dispatchWorkgroups ?? 0);
      expect(calls.beginComputePass ?? 0).toBeLessThanOrEqual(1);
      expect(calls.createBindGroup ?? 0).toBeLessThanOrEqual(1);
    }
    for (const seed of [0, size - 1]) {
      const found = await crowd[seed].read();
      expect(found[1].alive).toBeGreaterThan(0);
      const alone = play('cpu', systems, { seed }).run(20 - (seed % 5));
      expect(found).toEqual(await alone.read());
    }
    return most;
  }
  const few = await dispatchesOf(10);
  expect(few).toBeLessThan(20);
  expect(await dispatchesOf(30)).toBeLessThanOrEqual(few + 2);
});
