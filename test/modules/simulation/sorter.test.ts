import { describe, expect, it } from 'vitest';
import { mix, mixOnHost } from '../../../shaders/language/hash';
import { itemIndex, type Kernel } from '../../../shaders/language/kernel';
import { bool } from '../../../shaders/language/scalars';
import { Settings } from '../../../modules/compiler/compiled-system';
import { settings } from '../../../modules/stack/slots';
import { CpuExecutor } from '../../../modules/simulation/cpu/cpu-executor';
import { type Executor, noLimit } from '../../../modules/simulation/executor';
import { GpuExecutor } from '../../../modules/simulation/gpu/gpu-executor';
import { sorterFor } from '../../../modules/simulation/sorting/sorter-for';
import { runJob } from '../../support/jobs';
import { backends, useSimulations } from '../../support/simulation';

const { device } = useSimulations();

/** Record i is (i, i + 1, i + 2, i + 3). Its key is a hash, masked so that a test can choose how many tie, on a slope. */
const key = mix(itemIndex())
  .and(settings.int())
  .add(itemIndex().shiftRight(2).add(1).mul(settings.int(1)));
const when = bool(true);
const numbered: Kernel = {
  name: 'numbered',
  appends: [
    { mode: 'replace', layout: 'records', when, values: [0, 1, 2, 3].map((i) => itemIndex().add(i).node) },
    { mode: 'replace', layout: 'columns', when, values: [key.node] },
  ],
};

describe.each(backends)('the sorter of the %s', (backend) => {
  it.each([
    ['all differ', -1, [2049, 0, 2048, 3, 16, 17, 700]],
    ['often tie', 0x81010101 | 0, [5000, 40]],
    ['lie in two crowds', 0x800000ff | 0, [300]],
    ['all tie', 0, [2500]],
    // The longest wraps round at its last key.
    ['rise in fours', 0, [1019, 1021, 5], 2 ** 24],
    ['fall in fours', 0, [1023, 1025, 5], -(2 ** 24)],
    // More tiles than a workgroup has lanes.
    ['are over half a million', 0xff0000ff | 0, [530_000]],
  ])('is stable when the keys %s', async (_, mask, counts, slope = 0) => {
    const executor: Executor = backend === 'gpu' ? GpuExecutor.on(device()) : CpuExecutor.shared();
    const [records, sorted] = [executor.createStream('records', 4), executor.createStream('records', 4)];
    const keys = executor.createStream('columns', 1);
    for (const items of counts) {
      const job = {
        kernel: numbered,
        settings: new Settings(Int32Array.of(mask, slope)),
        items,
        limit: noLimit,
        stamp: 0,
        lookups: [],
      };
      runJob(executor, { ...job, targets: [records, keys] });
      sorted.clear();
      sorterFor(executor).sort(keys, records, sorted);
      const keyOf = (item: number) => ((mixOnHost(item) & mask) + ((item >> 2) + 1) * slope) >>> 0;
      const expected = [...Array(items).keys()].sort((a, b) => keyOf(a) - keyOf(b));
      const words = await sorted.read();
      expect(words.length).toBe(4 * items);
      expect(words.findIndex((word, i) => word !== expected[i >> 2] + (i & 3))).toBe(-1);
    }
    for (const stream of [records, sorted, keys]) stream.dispose();
  });
});
