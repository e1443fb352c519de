/** Counts calls of the graphics API and of WebAssembly, which needs nothing of the library or the engine. */
const none = { draws: 0, dispatches: 0, shaders: 0, pipelines: 0, waitedFor: 0, modules: 0 };

export type Counts = typeof none;
export const counts: Counts = { ...none };
export const resetCounts = () => void Object.assign(counts, none);

/** With no GPU, a browser would spend its time on these, and hold the page back. */
export const isLeftOut = { draws: false, uploads: false };

function watch(owner: any, methods: string[], names: (keyof Counts)[], group?: keyof typeof isLeftOut) {
  for (const method of methods) {
    const call = owner[method];
    owner[method] = function () {
      for (let i = 0; i < names.length; i++) counts[names[i]]++;
      // eslint-disable-next-line prefer-rest-params -- an array of them would count as garbage
      return group && isLeftOut[group] ? undefined : call.apply(this, arguments);
    };
  }
}

export function countWebAssembly() {
  watch(WebAssembly, ['compile', 'compileStreaming', 'instantiateStreaming'], ['modules']);
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (target, args) => (counts.modules++, Reflect.construct(target, args)),
  });
  WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
    apply(target, self, args) {
      if (!(args[0] instanceof WebAssembly.Module)) counts.modules++;
      return Reflect.apply(target, self, args);
    },
  });
}

export function countWebGl() {
  const context = WebGL2RenderingContext.prototype;
  watch(context, ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'], ['draws'], 'draws');
  watch(context, ['clear', 'clearBufferfv', 'blitFramebuffer'], [], 'draws');
  watch(context, ['bufferSubData'], [], 'uploads');
  watch(context, ['compileShader'], ['shaders']);
  watch(context, ['linkProgram'], ['pipelines']);
}

export function countWebGpu() {
  for (const { prototype } of [GPURenderPassEncoder, GPURenderBundleEncoder])
    watch(prototype, ['draw', 'drawIndexed', 'drawIndirect', 'drawIndexedIndirect'], ['draws']);
  watch(GPUComputePassEncoder.prototype, ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect'], ['dispatches']);
  watch(GPUDevice.prototype, ['createShaderModule'], ['shaders']);
  watch(GPUDevice.prototype, ['createComputePipeline', 'createRenderPipeline'], ['pipelines', 'waitedFor']);
  watch(GPUDevice.prototype, ['createComputePipelineAsync', 'createRenderPipelineAsync'], ['pipelines']);
}
