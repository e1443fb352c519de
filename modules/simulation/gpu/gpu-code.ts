/** What `gpuBackEnd` downloads. */
export { GpuCounts } from './counts';
export { GpuExecutor } from './gpu-executor';
export { obstacleOn } from './obstacle';
