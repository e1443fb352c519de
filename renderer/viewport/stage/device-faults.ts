const faultKinds: GPUErrorFilter[] = ['validation', 'internal', 'out-of-memory'];

/** WebGPU does not throw: faulty work is dropped, and draws nothing. This throws the first fault in `work`. */
export async function checkedOn<Made>(device: GPUDevice | undefined, work: () => Promise<Made>): Promise<Made> {
  if (!device) return work();
  for (const kind of faultKinds) device.pushErrorScope(kind);
  const [outcome] = await Promise.allSettled([work()]);
  const fault = (await Promise.all(faultKinds.map(() => device.popErrorScope()))).find(Boolean);
  if (fault) throw new Error(`the graphics device reported an error. ${fault.message}`);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
