/** A pipeline that is compiled ahead of time, or else when it is first used. */
export class Pipeline {
  private compiled?: GPUComputePipeline;
  private compiling?: Promise<void>;

  constructor(
    private readonly device: GPUDevice,
    private readonly describe: () => GPUComputePipelineDescriptor,
  ) {}

  get isCompiled(): boolean {
    return !!this.compiled;
  }

  get(): GPUComputePipeline {
    return (this.compiled ??= this.device.createComputePipeline(this.describe()));
  }

  async compile(): Promise<void> {
    if (this.compiled) return;
    await (this.compiling ??= this.device.createComputePipelineAsync(this.describe()).then((compiled) => {
      this.compiled ??= compiled;
    }));
  }
}
