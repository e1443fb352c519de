/** Runs a formula on the host, over arrays. */
import { column, lookup } from '../kernel';
import { bool, Float } from '../scalars';
import { argumentsOf, type HostValue, leavesIn } from '../shader/values';
import { call, packingTable } from './calling';
import { emitWasm } from './emit-wasm';

const pageBytes = 2 ** 16;

/**
 * The formula takes values that all items share and then one number from each array, and gives one number for each
 * array of the result, which lasts until the next call. It is compiled at the first call, so the values must always have
 * the same shape.
 */
export function onHost<Shared extends object>(
  formula: (shared: Shared, ...item: Float[]) => Float[],
): (shared: HostValue<Shared> & object, ...arrays: ArrayLike<number>[]) => Float32Array[] {
  let compiled: { memory: WebAssembly.Memory; run: () => void; results: number } | undefined;
  let [words, floats] = [new Int32Array(0), new Float32Array(0)];

  function compile(shared: HostValue<Shared>, arrays: readonly unknown[]): NonNullable<typeof compiled> {
    const item = arrays.map((_, i) => new Float(column(i, 'float')));
    const values = formula(
      argumentsOf<Shared>(shared, (i) => lookup(0).float(i)),
      ...item,
    ).map(({ node }) => node);
    const code = emitWasm({
      name: 'host',
      appends: [{ mode: 'replace', layout: 'columns', when: bool(true), values }],
    });
    const memory = new WebAssembly.Memory({ initial: 1 });
    new Uint8Array(memory.buffer).set(packingTable());
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), { env: { memory } });
    return { memory, run: exports.run as () => void, results: values.length };
  }

  return (shared, ...arrays) => {
    const { memory, run, results } = (compiled ??= compile(shared, arrays));
    const parameters = leavesIn<number>(shared);
    const count = arrays[0].length;
    // In words. Kernels read and write whole groups of four.
    const stride = count + 4;
    const source = call.words + parameters.length;
    const target = source + arrays.length * stride;
    const end = target + results * stride;
    if (end > words.length) {
      memory.grow(Math.max(Math.ceil((4 * end - memory.buffer.byteLength) / pageBytes), 0));
      [words, floats] = [new Int32Array(memory.buffer), new Float32Array(memory.buffer)];
    }
    for (let i = 0; i < parameters.length; i++) floats[call.words + i] = parameters[i];
    for (let i = 0; i < arrays.length; i++) floats.set(arrays[i], source + i * stride);
    words[call.items] = count;
    words[call.buffer(0)] = 4 * call.words;
    words[call.source] = 4 * source;
    words[call.cursor(0)] = 4 * target;
    words[call.sourceStride] = words[call.stride(0)] = 4 * stride;
    run();
    const found = [];
    for (let at = target; at < end; at += stride) found.push(floats.subarray(at, at + count));
    return found;
  };
}
