/**
 * A stand-in for a device, which counts the calls made of it. It can also have lower limits than any real one, and then
 * throws where they are passed.
 */
export function watchDevice(real: GPUDevice, lower: Partial<Record<keyof GPUSupportedLimits, number>> = {}) {
  const calls: Record<string, number> = {};
  const limits = new Proxy(real.limits, { get: (all: any, name: string) => (lower as any)[name] ?? all[name] });
  const checks: Record<string, (...args: any[]) => boolean> = {
    createBuffer: ({ size }) => size <= limits.maxBufferSize,
    createBindGroup: ({ entries }) =>
      entries.every(
        ({ resource }: any) => resource.buffer.size - (resource.offset ?? 0) <= limits.maxStorageBufferBindingSize,
      ),
    dispatchWorkgroups: (count) => count <= limits.maxComputeWorkgroupsPerDimension,
  };
  const watch = <T extends object>(target: T): T =>
    new Proxy(target, {
      get(object: any, name: string) {
        if (name === 'limits') return limits;
        if (typeof object[name] !== 'function') return object[name];
        return (...args: unknown[]) => {
          calls[name] = (calls[name] ?? 0) + 1;
          if (checks[name]?.(...args) === false) throw new Error(`${name} passes a limit of the device.`);
          const result = object[name](...args);
          return ['createCommandEncoder', 'beginComputePass', 'beginRenderPass'].includes(name)
            ? watch(result)
            : result;
        };
      },
    });
  /** The calls that `work` makes, by name. */
  async function callsIn(work: () => unknown) {
    for (const name in calls) delete calls[name];
    await work();
    return { ...calls };
  }
  return { device: watch(real), callsIn };
}
