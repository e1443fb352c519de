/** What `loadGpuBackEnd` downloads. */
export { GpuExecutor } from './gpu-executor';
export { obstacleOn } from './obstacle';
export { GpuSorter } from './sorter';
