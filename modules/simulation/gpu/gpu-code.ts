/** What `loadGpuBackEnd` downloads. */
export { GpuExecutor } from './gpu-executor';
export { GpuSorter } from './sorter';
